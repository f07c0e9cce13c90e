package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;
import java.util.function.IntFunction;

/** The kind of numbers that a part of a network computes with. */
public interface Arithmetic {
    /** A layer that convolves with {@code kernel}. */
    Layer convolution(Kernel kernel);

    /** Expands, filters each channel, gates the first half by the second, projects back, and adds the input. */
    default Layer gatedBlock(Kernel expand, Kernel spatial, Kernel project) {
        int hidden = project.convolution().inputs();
        // Two narrow paths, because PyTorch gates the halves of one wide tensor slowly in 16 bits.
        IntFunction<Layer> half = first ->
                Layer.sequence(convolution(expand.outputs(first, hidden)), convolution(spatial.outputs(first, hidden)));
        Layer value = half.apply(0);
        Layer gate = half.apply(hidden);
        return Layer.sequence(this::narrow, x -> Operation.GATE.of(value.apply(x), gate.apply(x)), convolution(project))
                .residual();
    }

    /** Values in the type that the layers work in. Layers convert their input, so this only saves doing it twice. */
    default Tensor narrow(Tensor x) {
        return x;
    }

    /** Makes values that were multiplied by a constant, as a leaky ReLU does, numbers of this kind again. */
    default Tensor snap(Tensor values) {
        return values;
    }
}
