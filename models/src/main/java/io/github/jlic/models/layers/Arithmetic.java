package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Tensor;

/** The kind of numbers that a part of a network computes with. */
public interface Arithmetic {
    /** A layer that convolves with {@code kernel}. */
    Layer convolution(Kernel kernel);

    /** Values in the type that the layers work in. Layers convert their input, so this only saves doing it twice. */
    default Tensor narrow(Tensor x) {
        return x;
    }

    /** Makes values that were multiplied by a constant, as a leaky ReLU does, numbers of this kind again. */
    default Tensor snap(Tensor values) {
        return values;
    }
}
