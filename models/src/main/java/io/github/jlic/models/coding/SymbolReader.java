package io.github.jlic.models.coding;

import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.entropy.RansDecoder;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.tensor.Tensor;

/** The decoder's quantiser: reads symbols from one stream. */
record SymbolReader(RansDecoder decoder, int maxSymbol) implements Quantiser {
    @Override
    public Tensor symbols(Latent residuals, Distribution distribution) {
        int[] symbols = decoder.decode(distribution.tables(), distribution.tableIndexes(residuals.extent()));
        float[] values = new float[symbols.length];
        for (int i = 0; i < symbols.length; i++) {
            if (symbols[i] > maxSymbol || symbols[i] < -maxSymbol) {
                throw new CorruptStreamException("the coded stream holds a symbol that is out of range");
            }
            values[i] = symbols[i];
        }
        return Tensor.ofInterleaved(values, residuals.extent());
    }
}
