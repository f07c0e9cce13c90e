package io.github.jlic.train;

import io.github.jlic.models.layers.Initialiser;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Autograd;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.WeightsException;
import io.github.jlic.train.optim.TensorStore;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;

/** The weights in training, as the variables of one step. Those that the store lacks are initialised. */
final class LiveParameters implements Parameters {
    private final TensorStore store;
    private final RandomGenerator random;
    private final Map<String, Tensor> variables = new LinkedHashMap<>();
    private final Set<String> used = new HashSet<>();

    LiveParameters(TensorStore store, RandomGenerator random) {
        this.store = store;
        this.random = random;
    }

    @Override
    public Tensor trainable(String name, Initialiser initialiser, int... shape) {
        return variables.computeIfAbsent(name, missing -> Autograd.variable(fixed(name, initialiser, shape)));
    }

    @Override
    public Tensor fixed(String name, Initialiser initialiser, int... shape) {
        used.add(name);
        Tensor values = store.get(name, () -> {
            float[] first = new float[Arrays.stream(shape).reduce(1, Math::multiplyExact)];
            for (int i = 0; i < first.length; i++) {
                first[i] = (float) initialiser.value(i, random);
            }
            return Tensor.of(first, shape);
        });
        if (!Arrays.equals(values.shape(), shape)) {
            throw new WeightsException("tensor " + name + " has the shape " + Arrays.toString(values.shape()) + ", not "
                    + Arrays.toString(shape) + "; a trained model can gain blocks but not change its widths");
        }
        return values;
    }

    /** The trainable tensors that the network asked for. They share their memory with the store's. */
    Map<String, Tensor> variables() {
        return variables;
    }

    /** The names of all tensors that the network asked for. */
    Set<String> used() {
        return used;
    }
}
