package io.github.jlic.models.coding;

import io.github.jlic.entropy.RansEncoder;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;

/** The encoder's quantiser: chooses the symbols for residuals and writes them to one stream. */
final class SymbolWriter implements Quantiser {
    private final RansEncoder encoder = new RansEncoder();
    private final List<int[]> trellisBlocks = new ArrayList<>();
    private final int maxSymbol;

    SymbolWriter(int maxSymbol) {
        this.maxSymbol = maxSymbol;
    }

    @Override
    public Tensor symbols(Latent residuals, Distribution distribution) {
        int[] symbols = distribution.round(residuals.known());
        for (int i = 0; i < symbols.length; i++) {
            symbols[i] = Math.max(-maxSymbol, Math.min(symbols[i], maxSymbol));
        }
        distribution.code(residuals.extent()).write(symbols, encoder);
        if (distribution.usesTrellis()) {
            trellisBlocks.add(symbols);
        }
        return Tensor.ofInterleaved(symbols, residuals.extent());
    }

    /** The blocks so far that a trellis chose. */
    List<int[]> trellisBlocks() {
        return trellisBlocks;
    }

    byte[] finish() {
        return encoder.finish();
    }
}
