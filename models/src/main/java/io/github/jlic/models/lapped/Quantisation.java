package io.github.jlic.models.lapped;

import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.tensor.Tensor;

/** How the latent's residuals become symbols, and what those cost. */
sealed interface Quantisation permits Rounding, TrellisQuantisation {
    /** What a symbol of 1 stands for in the latent. */
    double spacing();

    /** The distribution of residuals that count in units of the spacing, from log-scales that count in the latent's. */
    Distribution given(Tensor logScales);
}
