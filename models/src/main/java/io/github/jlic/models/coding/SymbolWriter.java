package io.github.jlic.models.coding;

import io.github.jlic.entropy.RansEncoder;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.tensor.Tensor;

/** The encoder's quantiser: rounds residuals and writes the symbols to one stream. */
final class SymbolWriter implements Quantiser {
    private final RansEncoder encoder = new RansEncoder();
    private final int maxSymbol;

    SymbolWriter(int maxSymbol) {
        this.maxSymbol = maxSymbol;
    }

    @Override
    public Tensor symbols(Latent residuals, Distribution distribution) {
        return write(distribution.round(residuals.known()), distribution);
    }

    /** Writes whole numbers, and returns them as the decoder will read them. */
    Tensor write(Tensor rounded, Distribution distribution) {
        float[] values = rounded.toInterleaved();
        int[] symbols = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            symbols[i] = Math.max(-maxSymbol, Math.min((int) values[i], maxSymbol));
            values[i] = symbols[i];
        }
        encoder.add(distribution.tables(), distribution.tableIndexes(rounded.extent()), symbols);
        return Tensor.ofInterleaved(values, rounded.extent());
    }

    byte[] finish() {
        return encoder.finish();
    }
}
