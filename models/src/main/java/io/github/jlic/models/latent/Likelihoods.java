package io.github.jlic.models.latent;

import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;

/** Turns probabilities into bits. */
final class Likelihoods {
    /** A probability below the floor keeps its gradient, which can only raise it. */
    private static final Script BITS =
            new Script("p", "return -torch.log2(torch.clamp(p.detach(), 1e-09) + (p - p.detach()))");

    private Likelihoods() {}

    static Tensor bits(Tensor probabilities) {
        return BITS.call(probabilities);
    }
}
