package io.github.jlic.models.latent;

import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;

/** Probabilities, and the bits that they cost. */
public final class Likelihoods {
    private static final double FLOOR = 1e-9;

    private Likelihoods() {}

    /** The mass of Gaussians around zero in the cells of width 1 around some sizes. */
    public static Tensor gaussian(Tensor sizes, Tensor inverseScales) {
        Tensor perUnit = inverseScales.times(Math.sqrt(0.5));
        return Operation.ERFC
                .of(sizes.plus(-0.5).times(perUnit))
                .minus(Operation.ERFC.of(sizes.plus(0.5).times(perUnit)))
                .times(0.5);
    }

    /** A probability below a floor counts as that, and keeps its gradient, which can only raise it. */
    public static Tensor bits(Tensor probabilities) {
        return probabilities.atLeast(FLOOR).withGradientOf(probabilities).log().times(-1 / Math.log(2));
    }
}
