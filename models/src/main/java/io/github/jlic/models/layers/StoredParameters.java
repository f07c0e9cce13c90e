package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** The weights of a model file, all of which must be there. */
public record StoredParameters(Map<String, StoredTensor> tensors) implements Parameters {
    @Override
    public Tensor trainable(String name, Initialiser initialiser, int... shape) {
        return Tensor.of(get(name, shape).floats(), shape);
    }

    @Override
    public Tensor fixed(String name, Initialiser initialiser, int... shape) {
        return trainable(name, initialiser, shape);
    }

    @Override
    public Optional<float[]> extra(String name, int... shape) {
        return tensors.containsKey(name) ? Optional.of(get(name, shape).toFloats()) : Optional.empty();
    }

    /** A tensor that must have the given shape. */
    public StoredTensor get(String name, int... shape) {
        StoredTensor tensor = get(name);
        if (!Arrays.equals(tensor.lengths(), shape)) {
            throw new WeightsException(
                    "tensor " + name + " has the shape " + tensor.shape() + ", not " + Arrays.toString(shape));
        }
        return tensor;
    }

    /** A tensor of any shape. */
    public StoredTensor get(String name) {
        StoredTensor tensor = tensors.get(name);
        if (tensor == null) {
            throw new WeightsException("tensor " + name + " is missing");
        }
        return tensor;
    }
}
