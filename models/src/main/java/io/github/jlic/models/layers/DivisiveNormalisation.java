package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;

/**
 * Generalised divisive normalisation (Ballé et al., 2016): {@code x[i] / sqrt(beta[i] + sum(gamma[i][j] * x[j]^2))}.
 * The stored {@code beta} and {@code gamma} are roots, which keeps the real ones positive.
 */
public final class DivisiveNormalisation {
    /** Added under the root, so that a value of zero still has a gradient. */
    private static final double PEDESTAL = 0x1p-36;

    private static final double LEAST_BETA = 1e-6;
    private static final double FIRST_GAMMA = 0.1;

    private DivisiveNormalisation() {}

    /** The layer with the tensors {@code name.beta} and {@code name.gamma}. The inverse multiplies by the root. */
    public static Layer layer(Parameters weights, Arithmetic arithmetic, String name, int channels, boolean inverse) {
        Initialiser diagonal = (index, random) -> root(index % (channels + 1) == 0 ? FIRST_GAMMA : 0);
        Tensor beta = weights.trainable(name + ".beta", Initialiser.constant(root(1)), channels);
        Tensor gamma = weights.trainable(name + ".gamma", diagonal, channels, channels);
        Layer norm = arithmetic.convolution(new Kernel(
                name,
                Convolution.of(channels, channels, 1),
                fromRoot(gamma, 0).reshape(channels, channels, 1, 1),
                fromRoot(beta, LEAST_BETA)));
        return x -> (inverse ? Operation.MULTIPLY_BY_ROOT : Operation.DIVIDE_BY_ROOT).of(x, norm.apply(x.square()));
    }

    private static Tensor fromRoot(Tensor root, double least) {
        return root.atLeast(root(least)).withGradientOf(root).square().plus(-PEDESTAL);
    }

    private static double root(double value) {
        return Math.sqrt(value + PEDESTAL);
    }
}
