package io.github.jlic.models.compressai;

import io.github.jlic.models.Architecture;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Initialiser;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.StoredTensor;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Models with the weights that training would start from. */
public final class Untrained implements Parameters {
    private final Map<String, StoredTensor> tensors = new TreeMap<>();
    private final Random random = new Random(1);

    private Untrained() {}

    /** An architecture's default shape with some changes, given as JSON. */
    public static ModelFile model(String name, String changes) throws ModelException {
        Architecture architecture = Architecture.named(name);
        Dimensions dimensions = architecture.defaultDimensions().with(Dimensions.parse(changes));
        Untrained weights = new Untrained();
        Scope.run(() -> architecture.build(dimensions, Materials.floats(weights, Floats.SINGLE)));
        return ModelFile.of(name, architecture, dimensions, weights.tensors);
    }

    @Override
    public Tensor trainable(String name, Initialiser initialiser, int... shape) {
        float[] values = new float[Arrays.stream(shape).reduce(1, (a, b) -> a * b)];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) initialiser.value(i, random);
        }
        tensors.put(name, StoredTensor.of(values, shape));
        return Tensor.of(values, shape);
    }

    @Override
    public Tensor fixed(String name, Initialiser initialiser, int... shape) {
        return trainable(name, initialiser, shape);
    }
}
