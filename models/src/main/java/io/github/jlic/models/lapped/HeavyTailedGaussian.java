package io.github.jlic.models.lapped;

import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.entropy.Distributions;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Thresholds;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The distribution of all symbols of this architecture: a Gaussian with a small heavy tail, given by its log-scale. */
final class HeavyTailedGaussian {
    private static final double TAIL = 2e-4;

    /** A predicted log-scale is softly kept above this, a scale of 0.1. */
    private static final double FLOOR = -2.3;

    private static final int FLOOR_SHARPNESS = 4;
    private static final double TAIL_FADE_START = -2;
    private static final double TAIL_FADE_RATE = 4;
    private static final double DEAD_ZONE = 0.06;

    private static final double FIRST_LOG_SCALE = -3;
    private static final double LAST_LOG_SCALE = 5;
    private static final double LOG_SCALE_SPACING = 1.0 / 16;
    private static final int TABLE_COUNT = (int) ((LAST_LOG_SCALE - FIRST_LOG_SCALE) / LOG_SCALE_SPACING) + 1;

    private static final Script BITS = new Script("symbols, log_scales", """
            k = torch.abs(symbols)
            per_unit = torch.exp(-log_scales) * 0.7071067811865476
            core = torch.erfc((k - 0.5) * per_unit) - torch.erfc((k + 0.5) * per_unit)
            return -torch.log2(torch.add(torch.reciprocal(k * k + 1) * %s, core, alpha=0.5))
            """.formatted(TAIL));
    private static final Script FLOORED =
            new Script("x", "return torch.softplus(x - (%s), %s) + (%1$s)".formatted(FLOOR, FLOOR_SHARPNESS));

    /** Moves toward zero more where the scale is small, since there a symbol other than zero costs most. */
    private static final Script SHRINK = new Script("residuals, log_scales", """
            shift = torch.clamp_(torch.exp_(-log_scales.detach()).mul_(%s), None, 0.5)
            return residuals - torch.clamp(residuals, -shift, shift)
            """.formatted(DEAD_ZONE));

    /** The slope of a Student-t rate, which unlike a Gaussian's does not explode on outliers. */
    private static final Script SLOPE = new Script("residuals, log_scales", """
            spread = torch.exp_(log_scales.detach() * 2).mul_(3).add_(0.25)
            return (residuals * 5.7707801635558535).div_(spread.addcmul_(residuals, residuals))
            """);

    private final Supplier<CdfTables> tables;
    private final Supplier<Thresholds> thresholds;

    /** The family for symbols whose log-scales a network predicts. */
    HeavyTailedGaussian(EntropyArithmetic entropy) {
        tables = entropy.tables(
                "y.tables",
                () -> IntStream.range(0, TABLE_COUNT)
                        .mapToObj(table -> predictedTable(FIRST_LOG_SCALE + table * LOG_SCALE_SPACING))
                        .toList());
        thresholds = entropy.thresholds(
                "y.thresholds",
                () -> IntStream.range(1, TABLE_COUNT)
                        .mapToDouble(table -> FIRST_LOG_SCALE + (table - 0.5) * LOG_SCALE_SPACING)
                        .toArray());
    }

    /** Most symbols lie below the floor. There the tail is all that they cost, so it fades as the model grows sure. */
    private static CdfTable predictedTable(double logScale) {
        double above = logScale - FLOOR;
        double floored = FLOOR + StrictMath.log1p(StrictMath.exp(FLOOR_SHARPNESS * above)) / FLOOR_SHARPNESS;
        double fade = StrictMath.exp(TAIL_FADE_RATE * Math.min(logScale - TAIL_FADE_START, 0));
        double scale = StrictMath.exp(floored);
        // A predicted scale is itself uncertain. This spread around it, fitted on validation images, saves 0.5%.
        return Distributions.mixture(0.81 * scale, 1.34 * scale, 0.28, TAIL * fade);
    }

    /** The distribution for predicted log-scales. */
    Distribution given(Tensor logScales) {
        return new Distribution() {
            @Override
            public Tensor bits(Tensor symbols) {
                return BITS.call(symbols, FLOORED.call(logScales));
            }

            @Override
            public Tensor shrink(Tensor residuals) {
                return SHRINK.call(residuals, logScales);
            }

            @Override
            public Optional<Tensor> slope(Tensor residuals) {
                return Optional.of(SLOPE.call(residuals, FLOORED.call(logScales.detach())));
            }

            @Override
            public CdfTables tables() {
                return tables.get();
            }

            @Override
            public int[] tableIndexes(Extent extent) {
                return thresholds.get().choose(logScales.toInterleaved());
            }
        };
    }

    /** The distribution with one learned log-scale for each channel. */
    static Distribution perChannel(EntropyArithmetic entropy, Tensor logScales) {
        Supplier<CdfTables> channelTables =
                entropy.tables("z.tables", logScales.extent().channels(), () -> channelTables(logScales.toArray()));
        return new Distribution() {
            @Override
            public Tensor bits(Tensor symbols) {
                return BITS.call(symbols, logScales);
            }

            @Override
            public CdfTables tables() {
                return channelTables.get();
            }

            @Override
            public int[] tableIndexes(Extent extent) {
                return Distribution.byChannel(extent);
            }
        };
    }

    private static List<CdfTable> channelTables(float[] logScales) {
        return IntStream.range(0, logScales.length)
                .mapToObj(channel -> Distributions.gaussian(StrictMath.exp(logScales[channel]), TAIL))
                .toList();
    }
}
