package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Script;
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

    private static final Script FROM_ROOT = new Script("root, least", """
            bounded = torch.maximum(root.detach(), least) + (root - root.detach())
            return bounded * bounded - %s
            """.formatted(PEDESTAL));
    private static final Script DIVIDE = new Script("x, norm", """
            if ops.prim.requires_grad(norm):
              return x * torch.rsqrt(norm)
            return torch.mul_(torch.rsqrt_(norm), x)
            """);
    private static final Script MULTIPLY = new Script("x, norm", """
            if ops.prim.requires_grad(norm):
              return x * torch.sqrt(norm)
            return torch.div(x, torch.rsqrt_(norm), out=norm)
            """);

    private DivisiveNormalisation() {}

    /** The layer with the tensors {@code name.beta} and {@code name.gamma}. The inverse multiplies by the root. */
    public static Layer layer(Parameters weights, Arithmetic arithmetic, String name, int channels, boolean inverse) {
        Initialiser diagonal = (index, random) -> root(index % (channels + 1) == 0 ? FIRST_GAMMA : 0);
        Tensor beta = weights.trainable(name + ".beta", Initialiser.constant(root(1)), channels);
        Tensor gamma = weights.trainable(name + ".gamma", diagonal, channels, channels);
        Layer norm = arithmetic.convolution(new Kernel(
                name,
                Convolution.of(channels, channels, 1),
                FROM_ROOT.call(gamma, Tensor.scalar(root(0))).reshape(channels, channels, 1, 1),
                FROM_ROOT.call(beta, Tensor.scalar(root(LEAST_BETA)))));
        return x -> (inverse ? MULTIPLY : DIVIDE).call(x, norm.apply(x.square()));
    }

    private static double root(double value) {
        return Math.sqrt(value + PEDESTAL);
    }
}
