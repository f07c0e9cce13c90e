package io.github.jlic.models.coding;

import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Prediction;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.tensor.Tensor;

/** A quantiser that leaves the hyper-latent to another. */
record SplitQuantiser(Quantiser forHyperLatent, Quantiser main) implements Quantiser {
    @Override
    public Tensor symbols(Latent residuals, Distribution distribution) {
        return main.symbols(residuals, distribution);
    }

    @Override
    public Tensor symbols(Latent block, Prediction prediction) {
        return main.symbols(block, prediction);
    }

    @Override
    public Tensor observed(Tensor symbols) {
        return main.observed(symbols);
    }
}
