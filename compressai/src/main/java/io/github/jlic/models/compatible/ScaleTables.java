package io.github.jlic.models.compatible;

import io.github.jlic.entropy.compressai.Cdf;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** CompressAI's tables for Gaussians, and its choice among them. */
final class ScaleTables {
    /** Evenly spaced logarithms, as 32-bit floats give them. */
    private static final float[] DEFAULT_SCALES = {
        0.11f, 0.124404095f, 0.14069438f, 0.1591178f, 0.1799537f, 0.20351797f, 0.23016793f, 0.2603076f,
        0.29439393f, 0.33294374f, 0.37654155f, 0.4258483f, 0.4816116f, 0.5446769f, 0.6160004f, 0.69666344f,
        0.787889f, 0.89106023f, 1.0077413f, 1.1397015f, 1.2889413f, 1.4577235f, 1.6486071f, 1.8644862f,
        2.108634f, 2.384752f, 2.6970267f, 3.0501928f, 3.4496043f, 3.9013174f, 4.4121814f, 4.9899406f,
        5.643354f, 6.382331f, 7.218075f, 8.163255f, 9.2322035f, 10.441129f, 11.808356f, 13.354617f,
        15.103355f, 17.081085f, 19.317795f, 21.84739f, 24.708223f, 27.943682f, 31.602804f, 35.741077f,
        40.421238f, 45.714252f, 51.70038f, 58.470337f, 66.12683f, 74.78591f, 84.578835f, 95.654144f,
        108.17973f, 122.34544f, 138.36617f, 156.48474f, 176.9758f, 200.15018f, 226.35905f, 256.0f
    };

    /** A table reaches this many scales from zero, which leaves 1e-9 outside. */
    private static final float REACH = 6.1094103f;

    private static final String SCALE_TABLE = "gaussian_conditional.scale_table";

    private final float[] scales;
    private final List<Cdf> tables;

    private ScaleTables(float[] scales, List<Cdf> tables) {
        this.scales = scales;
        this.tables = tables;
    }

    /** The checkpoint's, or else those that {@code update()} would make. */
    static ScaleTables of(StoredParameters stored) {
        return stored.tensors().keySet().stream()
                .filter(name -> name.endsWith(SCALE_TABLE))
                .findFirst()
                .flatMap(name -> {
                    float[] scales = stored.get(name).toFloats();
                    return StoredTables.of(stored, name.substring(0, name.lastIndexOf('.')), scales.length)
                            .map(tables -> new ScaleTables(scales, tables));
                })
                .orElseGet(() -> new ScaleTables(
                        DEFAULT_SCALES,
                        IntStream.range(0, DEFAULT_SCALES.length)
                                .mapToObj(i -> table(DEFAULT_SCALES[i]))
                                .toList()));
    }

    private static Cdf table(float scale) {
        int reach = (int) Math.ceil(scale * REACH);
        float[] edges = new float[reach + 2];
        for (int k = 0; k < edges.length; k++) {
            edges[k] = (0.5f - k) / scale;
        }
        // The CDF of a Gaussian, with each step rounded to 32 bits, however accurate this machine's erfc is.
        float[] below = Scope.call(() -> Operation.PRECISE_ERFC
                .of(Tensor.of(edges, edges.length).times(-Math.sqrt(0.5)))
                .times(0.5)
                .toArray());
        float[] probabilities = new float[2 * reach + 2];
        for (int k = -reach; k <= reach; k++) {
            probabilities[k + reach] = below[Math.abs(k)] - below[Math.abs(k) + 1];
        }
        probabilities[2 * reach + 1] = 2 * below[reach + 1];
        return Cdf.of(-reach, probabilities);
    }

    List<Cdf> tables() {
        return tables;
    }

    /** For each predicted scale, the first table that is at least as wide, or else the last. */
    int[] choose(float[] predicted) {
        int[] indexes = new int[predicted.length];
        for (int i = 0; i < indexes.length; i++) {
            int found = Arrays.binarySearch(scales, Math.max(predicted[i], DEFAULT_SCALES[0]));
            indexes[i] = Math.min(found >= 0 ? found : -found - 1, scales.length - 1);
        }
        return indexes;
    }
}
