package io.github.jlic.models.latent;

import io.github.jlic.models.tensor.Tensor;

/** Codes a latent by itself. */
@FunctionalInterface
public interface LatentCodec {
    /** Takes the latent through the quantiser and returns it as a decoder sees it. */
    Tensor code(Latent latent, Quantiser quantiser);
}
