package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Tensor;
import java.util.Optional;

/** Where a network that is being built gets its float weights: a file, or a trainer. */
public interface Parameters {
    /** A tensor that training changes. The initialiser serves only a trainer that has no value for it yet. */
    Tensor trainable(String name, Initialiser initialiser, int... shape);

    /** A tensor that training leaves alone. */
    Tensor fixed(String name, Initialiser initialiser, int... shape);

    /** The values of a tensor that a model may have beside its network's, and that training drops. */
    default Optional<float[]> extra(String name, int... shape) {
        return Optional.empty();
    }

    /** The tensors {@code name.weight} and {@code name.bias}, which start random and zero. */
    default Kernel kernel(String name, Convolution convolution) {
        return kernel(name, convolution, Initialiser.normal(convolution.fanIn()));
    }

    /** The tensors {@code name.weight} and {@code name.bias}, with a choice of where the weight starts. */
    default Kernel kernel(String name, Convolution convolution, Initialiser initialiser) {
        return new Kernel(
                name,
                convolution,
                trainable(name + ".weight", initialiser, convolution.weightShape()),
                trainable(name + ".bias", Initialiser.ZERO, convolution.outputs()));
    }
}
