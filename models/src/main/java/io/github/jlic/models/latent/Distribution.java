package io.github.jlic.models.latent;

import io.github.jlic.entropy.CdfTables;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Tensor;
import java.util.Optional;

/** What a model expects of a block of symbols: a density for training and search, and tables for coding. */
public interface Distribution {
    /** The cost of each symbol, differentiable, and defined between the integers too. */
    Tensor bits(Tensor symbols);

    /** Residuals as an encoder moves them before it rounds, to favour cheap symbols. */
    default Tensor shrink(Tensor residuals) {
        return residuals;
    }

    /** The symbols that an encoder sends for these residuals. */
    default Tensor round(Tensor residuals) {
        return shrink(residuals).round();
    }

    /**
     * How the cost changes with each residual, as a trainer should see it when it counts the bits of rounded symbols,
     * which have no slope. A distribution without one is always trained with uniform noise.
     */
    default Optional<Tensor> slope(Tensor residuals) {
        return Optional.empty();
    }

    /** The coder's tables. */
    CdfTables tables();

    /** The table of each symbol, in the order row, column, channel. */
    int[] tableIndexes(Extent extent);

    /** Table indexes for a distribution with one table per channel. */
    static int[] byChannel(Extent extent) {
        int[] indexes = new int[extent.count()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = i % extent.channels();
        }
        return indexes;
    }
}
