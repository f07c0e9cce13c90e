package io.github.jlic.models.lapped;

import io.github.jlic.entropy.BlockCode;
import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.entropy.Distributions;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.Likelihoods;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Thresholds;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The distribution of all values of this architecture: a Gaussian with a small heavy tail, given by its log-scale. */
final class HeavyTailedGaussian {
    private static final double TAIL = 2e-4;

    /** A predicted log-scale is softly kept above this, a scale of 0.1. */
    private static final double FLOOR = -2.3;

    private static final int FLOOR_SHARPNESS = 4;
    private static final double TAIL_FADE_START = -2;
    private static final double TAIL_FADE_RATE = 4;

    private static final int FIRST_LOG_SCALE = -3;
    private static final int LAST_LOG_SCALE = 5;
    static final int TABLES_PER_UNIT = 16;
    static final int TABLE_COUNT = (LAST_LOG_SCALE - FIRST_LOG_SCALE) * TABLES_PER_UNIT + 1;

    private HeavyTailedGaussian() {}

    /** The bits of the cells of width 1 around some values. */
    static Tensor bits(Tensor values, Tensor logScales) {
        Tensor sizes = values.abs();
        Tensor tail = Tensor.scalar(TAIL).dividedBy(sizes.square().plus(1));
        return Likelihoods.bits(
                Likelihoods.gaussian(sizes, logScales.times(-1).exp()).plus(tail));
    }

    static Tensor floored(Tensor predictedLogScales) {
        return Operation.SOFTPLUS
                .of(predictedLogScales.plus(-FLOOR).times(FLOOR_SHARPNESS))
                .times(1.0 / FLOOR_SHARPNESS)
                .plus(FLOOR);
    }

    /** The slope of a Student-t rate, which unlike a Gaussian's does not explode on outliers. */
    static Tensor slope(Tensor residuals, Tensor predictedLogScales, double spacing) {
        return Scope.result(() -> {
            Tensor variances =
                    floored(predictedLogScales.detach()).times(2).exp().plus(1.0 / 12);
            Tensor spread = variances.times(3 / (spacing * spacing)).plus(residuals.square());
            return residuals.times(4 / Math.log(2)).dividedBy(spread);
        });
    }

    /** They choose the table for a predicted log-scale. */
    static Supplier<Thresholds> thresholds(EntropyArithmetic entropy) {
        return entropy.thresholds(
                "y.thresholds",
                () -> IntStream.range(1, TABLE_COUNT)
                        .mapToDouble(table -> logScale(table - 0.5))
                        .toArray());
    }

    /** The same choice, in floats. */
    static int nearestTable(float logScale) {
        return Math.max(0, Math.min((int) ((logScale - FIRST_LOG_SCALE) * TABLES_PER_UNIT + 0.5f), TABLE_COUNT - 1));
    }

    static double scale(int table) {
        double above = logScale(table) - FLOOR;
        return StrictMath.exp(FLOOR + StrictMath.log1p(StrictMath.exp(FLOOR_SHARPNESS * above)) / FLOOR_SHARPNESS);
    }

    /** A table for predicted log-scales, where {@code edge} gives the value at which each symbol gives way to the next. */
    static CdfTable table(int table, IntToDoubleFunction edge) {
        // Most symbols lie below the floor. There the tail is all that they cost, so it fades as the model grows sure.
        double fade = StrictMath.exp(TAIL_FADE_RATE * Math.min(logScale(table) - TAIL_FADE_START, 0));
        // A predicted scale is itself uncertain. This spread around it, fitted on validation images, saves 0.5%.
        return Distributions.mixture(0.81 * scale(table), 1.34 * scale(table), 0.28, TAIL * fade, edge);
    }

    private static double logScale(double table) {
        return FIRST_LOG_SCALE + table / TABLES_PER_UNIT;
    }

    /** The distribution with one learned log-scale for each channel. */
    static Distribution perChannel(EntropyArithmetic entropy, Tensor logScales) {
        Supplier<CdfTables> tables =
                entropy.tables("z.tables", logScales.extent().channels(), () -> channelTables(logScales.toArray()));
        return new Distribution() {
            @Override
            public Tensor bits(Tensor symbols) {
                return HeavyTailedGaussian.bits(symbols, logScales);
            }

            @Override
            public BlockCode code(Extent extent) {
                return Distribution.byChannel(tables.get(), extent);
            }
        };
    }

    private static List<CdfTable> channelTables(float[] logScales) {
        return IntStream.range(0, logScales.length)
                .mapToObj(channel -> Distributions.gaussian(StrictMath.exp(logScales[channel]), TAIL))
                .toList();
    }
}
