package io.github.jlic.train;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.models.Architecture;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.Rate;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.train.data.Crops;
import io.github.jlic.train.optim.TensorStore;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * The model that a new run starts from.
 *
 * @param trained its weights, or none to start from scratch
 */
public record Start(Architecture architecture, Dimensions dimensions, Map<String, StoredTensor> trained) {
    private static final int SAMPLE_CROPS = 400;
    private static final int SAMPLE_SIDE = 128;

    /** An untrained model of the usual size. */
    public static Start scratch(Architecture architecture) {
        return new Start(architecture, architecture.defaultDimensions(), Map.of());
    }

    /** A trained model. */
    public static Start from(ModelFile model) {
        return new Start(model.architecture(), model.dimensions(), model.floats());
    }

    /** The same with other dimensions. A trained model keeps its widths; new blocks start as the identity. */
    public Start reshaped(Dimensions changes) {
        return new Start(architecture, dimensions.with(changes, architecture.defaultDimensions()), trained);
    }

    /** Whether there is nothing learnt yet. */
    public boolean isScratch() {
        return trained.isEmpty();
    }

    /** Exactly the weights that the network needs. */
    Map<String, StoredTensor> weights(List<Picture> pool, int crop, RandomGenerator random) {
        Map<String, StoredTensor> given = isScratch()
                ? Scope.call(() -> architecture.start(dimensions, () -> sample(pool, crop, random)))
                : trained;
        try (TensorStore store = new TensorStore(given)) {
            LiveParameters parameters = new LiveParameters(store, random);
            Scope.run(() -> architecture.build(dimensions, Materials.floats(parameters, Floats.SINGLE)));
            Map<String, StoredTensor> weights = store.snapshot();
            weights.keySet().retainAll(parameters.used());
            return weights;
        }
    }

    private Tensor sample(List<Picture> pool, int crop, RandomGenerator random) {
        int side = Math.min(crop, SAMPLE_SIDE);
        Rate rate = architecture.rate();
        float[] crops = new Crops(side, 0).batch(pool, SAMPLE_CROPS, random);
        return Tensor.ofInterleaved(crops, new Extent(SAMPLE_CROPS, 3, side, side))
                .plus(-rate.offset())
                .times(1 / rate.divisor(Rate.Variable.TYPICAL_STEP));
    }
}
