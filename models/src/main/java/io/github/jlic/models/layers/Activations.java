package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;

/** Activations that overwrite their input, which must therefore be a result that nothing else needs. */
public final class Activations {
    /** What a leaky ReLU multiplies negative values by. */
    public static final float LEAK = 0.01f;

    private Activations() {}

    /** Sets negative values to zero. */
    public static Tensor relu(Tensor x) {
        return Operation.RELU_IN_PLACE.of(x);
    }

    /** A leaky ReLU. It is one rounded product, so in exact arithmetic it too is the same on every machine. */
    public static Layer leakyRelu(Arithmetic arithmetic) {
        return x -> arithmetic.snap(Operation.LEAKY_RELU_IN_PLACE.of(x, Tensor.scalar(LEAK)));
    }
}
