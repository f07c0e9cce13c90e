package io.github.jlic.models.compatible;

import io.github.jlic.entropy.compressai.Cdf;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The tables that CompressAI's {@code update()} leaves in a checkpoint. Its files decode with these alone. */
final class StoredTables {
    private StoredTables() {}

    /** The tables of the module of this name, of which there must be {@code count}, if the checkpoint has them. */
    static Optional<List<Cdf>> of(StoredParameters stored, String module, int count) {
        StoredTensor padded = stored.tensors().get(module + "._quantized_cdf");
        if (padded == null) {
            return Optional.empty();
        }
        int width = padded.count() / count;
        int[] rows = stored.get(module + "._quantized_cdf", count, width).toInts();
        int[] lengths = stored.get(module + "._cdf_length", count).toInts();
        int[] offsets = stored.get(module + "._offset", count).toInts();
        List<Cdf> tables = new ArrayList<>();
        try {
            for (int row = 0; row < count; row++) {
                tables.add(new Cdf(
                        offsets[row],
                        Arrays.copyOfRange(rows, row * width, row * width + Math.min(lengths[row], width))));
            }
        } catch (IllegalArgumentException e) {
            throw new WeightsException("the tables of " + module + " are damaged", e);
        }
        return Optional.of(tables);
    }
}
