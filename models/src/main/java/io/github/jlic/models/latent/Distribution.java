package io.github.jlic.models.latent;

import io.github.jlic.entropy.BlockCode;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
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

    /** The symbols that an encoder sends for these residuals, in the order batch, row, column, channel. */
    default int[] round(Tensor residuals) {
        float[] rounded = Scope.call(() -> shrink(residuals).round().toInterleaved());
        int[] symbols = new int[rounded.length];
        for (int i = 0; i < symbols.length; i++) {
            symbols[i] = (int) rounded[i];
        }
        return symbols;
    }

    /** The cost of each symbol that {@link #round} gave, differentiable in the distribution's parameters. */
    default Tensor bits(int[] symbols, Extent extent) {
        return bits(Tensor.ofInterleaved(symbols, extent));
    }

    /** Whether {@link #round} chooses a block's symbols together, as levels of a trellis. It then has a {@link #slope}. */
    default boolean usesTrellis() {
        return false;
    }

    /** The width of the uniform noise that is as large as the error of {@link #round}. */
    default double noiseWidth() {
        return 1;
    }

    /**
     * How the cost changes with each residual, as a trainer should see it when it counts the bits of rounded symbols,
     * which have no slope. A distribution without one is always trained with uniform noise.
     */
    default Optional<Tensor> slope(Tensor residuals) {
        return Optional.empty();
    }

    /** How the symbols are coded, in the order row, column, channel. */
    BlockCode code(Extent extent);

    /** The code of a distribution with one table per channel. */
    static BlockCode byChannel(CdfTables tables, Extent extent) {
        int[] indexes = new int[extent.count()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = i % extent.channels();
        }
        return BlockCode.of(tables, indexes);
    }
}
