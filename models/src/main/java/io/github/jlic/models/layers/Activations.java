package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;

/** Activations that overwrite their input, which must therefore be a result that nothing else needs. */
public final class Activations {
    /** What a leaky ReLU multiplies negative values by. */
    public static final float LEAK = 0.01f;

    private static final Script RELU = new Script("x", "return torch.relu_(x)");
    private static final Script LEAKY_RELU = new Script("x", "return torch.leaky_relu_(x, %s)".formatted(LEAK));

    private Activations() {}

    /** Sets negative values to zero. */
    public static Tensor relu(Tensor x) {
        return RELU.call(x);
    }

    /** A leaky ReLU. It is one rounded product, so in exact arithmetic it too is the same on every machine. */
    public static Layer leakyRelu(Arithmetic arithmetic) {
        return arithmetic instanceof EntropyArithmetic entropy
                ? x -> entropy.snap(LEAKY_RELU.call(x))
                : LEAKY_RELU::call;
    }
}
