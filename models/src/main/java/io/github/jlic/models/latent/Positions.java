package io.github.jlic.models.latent;

import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;
import java.util.List;

/** Some positions of a map. Their values are packed into a map of one row, so no work is spent on the others. */
public final class Positions {

    private final Extent extent;
    private final int[] indexes;

    /** The positions with the given row-major indexes, in that order. */
    public Positions(Extent extent, int[] indexes) {
        this.extent = extent;
        this.indexes = indexes;
    }

    /** The values at these positions. */
    public Tensor pack(Tensor map) {
        return pick(map, indexes, 1);
    }

    /** The part of a latent at these positions. */
    public Latent pack(Latent latent) {
        return latent.map(latent.extent().withSize(1, indexes.length), this::pack);
    }

    /** A whole map with the packed values at these positions and zeros elsewhere. */
    public Tensor spread(Tensor packed) {
        return spread(packed, x -> x);
    }

    /** The same as a 1x1 layer applied to {@link #spread(Tensor)}, but it works out the zeros only once. */
    public Tensor spread(Tensor packed, Layer pointwise) {
        int[] sources = new int[extent.height() * extent.width()];
        Arrays.fill(sources, indexes.length);
        number(sources, 0);
        return pick(pointwise.apply(Maps.pad(packed, 0, 1, 0, 0)), sources, extent.height());
    }

    /** A whole map from the values at these positions and at all the others. */
    public Tensor merge(Tensor packed, Positions others, Tensor othersPacked) {
        int[] sources = new int[extent.height() * extent.width()];
        number(sources, 0);
        others.number(sources, indexes.length);
        Tensor both = Tensor.concat(2, List.of(packed.permute(0, 2, 3, 1), othersPacked.permute(0, 2, 3, 1)));
        return pick(both.permute(0, 3, 1, 2), sources, extent.height());
    }

    private void number(int[] sources, int first) {
        for (int i = 0; i < indexes.length; i++) {
            sources[indexes[i]] = first + i;
        }
    }

    private static Tensor pick(Tensor map, int[] sources, int height) {
        Extent from = map.extent();
        return map.permute(0, 2, 3, 1)
                .reshape(from.batch(), -1, from.channels())
                .select(1, sources)
                .reshape(from.batch(), height, -1, from.channels())
                .permute(0, 3, 1, 2);
    }
}
