package io.github.jlic.models.latent;

import io.github.jlic.entropy.BlockCode;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.entropy.Distributions;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Thresholds;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Gaussians whose scales a network predicts directly (Ballé et al., 2018). One serves a whole model.
 *
 * <pre>
 * context ─► means, scales
 * y ─► − means ─► symbols, by the Gaussians of the scales ─► + means ─► ŷ
 * </pre>
 */
public final class GaussianConditional {
    private static final double LEAST_SCALE = 0.11;

    /** The tables reach a scale of 272. */
    private static final int TABLE_COUNT = 126;

    private static final double LOG_SCALE_SPACING = 1.0 / 16;

    private final EntropyArithmetic entropy;
    private final Supplier<CdfTables> tables;
    private final Supplier<Thresholds> thresholds;

    /** Makes or reads the tables. */
    public GaussianConditional(EntropyArithmetic entropy) {
        this.entropy = entropy;
        tables = entropy.tables(
                "gaussian.tables",
                () -> IntStream.range(0, TABLE_COUNT)
                        .mapToObj(table -> Distributions.gaussian(scale(table)))
                        .toList());
        thresholds = entropy.thresholds(
                "gaussian.thresholds",
                () -> IntStream.range(1, TABLE_COUNT)
                        .mapToDouble(table -> scale(table - 0.5))
                        .toArray());
    }

    private static double scale(double table) {
        return LEAST_SCALE * StrictMath.exp(table * LOG_SCALE_SPACING);
    }

    /** The distribution for scales that are still in the entropy arithmetic's units. */
    public Distribution given(Tensor scales) {
        return new Scaled(entropy.leave(scales));
    }

    /** The prediction in a result of the entropy network: the first half of its channels are scales, the rest means. */
    public Prediction predict(Tensor scalesAndMeans) {
        int channels = scalesAndMeans.extent().channels() / 2;
        List<Tensor> halves = entropy.leave(scalesAndMeans).splitChannels(channels, channels);
        return new Prediction(halves.get(1), new Scaled(halves.get(0)));
    }

    /** The Gaussians of a block of symbols. */
    public final class Scaled implements Distribution {
        private final Tensor scales;

        private Scaled(Tensor scales) {
            this.scales = scales;
        }

        /** The scales as predicted, before the floor. */
        public Tensor scales() {
            return scales;
        }

        @Override
        public Tensor bits(Tensor symbols) {
            Tensor sizes = symbols.abs();
            // A scale below the floor gets a gradient only where that would raise it: outside the bin around the mean.
            Tensor free = Operation.POSITIVE.of(Operation.MAXIMUM.of(scales.plus(-LEAST_SCALE), sizes.plus(-0.5)));
            Tensor floored = scales.atLeast(LEAST_SCALE).withGradientOf(scales.times(free));
            return Likelihoods.bits(Likelihoods.gaussian(sizes, Tensor.scalar(1).dividedBy(floored)));
        }

        @Override
        public BlockCode code(Extent extent) {
            return BlockCode.of(tables.get(), thresholds.get().choose(scales.toInterleaved()));
        }
    }
}
