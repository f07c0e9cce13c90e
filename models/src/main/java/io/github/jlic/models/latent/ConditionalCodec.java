package io.github.jlic.models.latent;

import io.github.jlic.models.tensor.Tensor;

/** Codes a latent given a context: feature maps of the same size that the decoder has too. */
@FunctionalInterface
public interface ConditionalCodec {
    /**
     * The outcome.
     *
     * @param latent as a decoder sees it
     * @param context for whatever is coded next, in the entropy arithmetic's units
     */
    record Coded(Tensor latent, Tensor context) {}

    /** Takes the latent through the quantiser. */
    Coded code(Latent latent, Tensor context, Quantiser quantiser);
}
