package io.github.jlic.models.latent;

import io.github.jlic.models.tensor.Tensor;

/**
 * Where symbols come from. A latent codec asks for them block by block, and does not know whether they are being
 * rounded and written, read from a stream, estimated for training or searched for.
 */
public interface Quantiser {
    /** The symbols for a block of residuals: latent values less their predicted means. */
    Tensor symbols(Latent residuals, Distribution distribution);

    /** Symbols as a context model should see them where it looks at their size alone. */
    default Tensor observed(Tensor symbols) {
        return symbols;
    }

    /** The symbols for a block with predicted means. */
    default Tensor symbols(Latent latent, Tensor means, Distribution distribution) {
        return symbols(latent, new Prediction(means, distribution));
    }

    /** The symbols for a block with predicted means and steps. */
    default Tensor symbols(Latent latent, Prediction prediction) {
        return symbols(latent.map(latent.extent(), prediction::residuals), prediction.distribution());
    }

    /** The quantiser for a hyperprior's own latent. */
    default Quantiser forHyperLatent() {
        return this;
    }
}
