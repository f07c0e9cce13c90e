package io.github.jlic.models.tensor;

import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.Optional;

/** Gradients. They are recorded for whatever is computed from a {@link #variable}. */
public final class Autograd {
    private static final Script DESCEND =
            new Script("values, direction, rate", "return values.detach().sub_(direction, alpha=float(rate))");

    private Autograd() {}

    /** A view of {@code values} that collects a gradient of its own, starting from none. */
    public static Tensor variable(Tensor values) {
        Tensor variable = values.detach();
        JniUtils.attachGradient(variable.array(), true);
        return variable;
    }

    /** Adds the gradient of a scalar to the variables that it was computed from. */
    public static void backward(Tensor loss) {
        JniUtils.backward(loss.array(), Tensor.scalar(1).array(), false, false);
    }

    /** Subtracts {@code rate} times {@code direction} from {@code values}, in place. */
    public static void descend(Tensor values, Tensor direction, double rate) {
        DESCEND.call(values, direction, Tensor.scalar(rate));
    }

    /** What a variable has collected, or nothing if no loss depended on it. */
    public static Optional<Tensor> gradient(Tensor variable) {
        PtNDArray gradient = JniUtils.getGradient(variable.array());
        return Optional.ofNullable(gradient).map(Tensor::new);
    }
}
