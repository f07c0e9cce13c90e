package io.github.jlic.models.coding;

import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.tensor.Tensor;

/** A stand-in for the encoder's quantiser in one differentiable pass of a search. */
interface Relaxation extends Quantiser {
    /** What the blocks so far add to the loss. Only its gradient counts. */
    Tensor cost();
}
