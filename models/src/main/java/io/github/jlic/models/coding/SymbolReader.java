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
        int[] symbols = distribution.code(residuals.extent()).read(decoder);
        for (int symbol : symbols) {
            if (symbol > maxSymbol || symbol < -maxSymbol) {
                throw new CorruptStreamException("the coded stream holds a symbol that is out of range");
            }
        }
        return Tensor.ofInterleaved(symbols, residuals.extent());
    }
}
