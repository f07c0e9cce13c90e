package io.github.jlic.models.tensor;

import java.util.Optional;

/** Gradients. They are recorded for whatever is computed from a {@link #variable}. */
public final class Autograd {
    private Autograd() {}

    /** A view of {@code values} that collects a gradient of its own, starting from none. */
    public static Tensor variable(Tensor values) {
        return values.backend().training().variable(values);
    }

    /** Adds the gradient of a scalar to the variables that it was computed from. */
    public static void backward(Tensor loss) {
        loss.backend().training().backward(loss);
    }

    /** Subtracts {@code rate} times {@code direction} from {@code values}, in place. */
    public static void descend(Tensor values, Tensor direction, double rate) {
        Operation.ADD_IN_PLACE.of(values, direction, Tensor.scalar(-rate));
    }

    /** What a variable has collected, or nothing if no loss depended on it. */
    public static Optional<Tensor> gradient(Tensor variable) {
        return variable.backend().training().gradient(variable);
    }
}
