package io.github.jlic.models.lapped;

import io.github.jlic.entropy.BlockCode;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Thresholds;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Rounds each residual by itself, with a dead zone. */
final class Rounding implements Quantisation {
    private static final double DEAD_ZONE = 0.06;

    private final Supplier<CdfTables> tables;
    private final Supplier<Thresholds> thresholds;

    Rounding(EntropyArithmetic entropy) {
        tables = entropy.tables(
                "y.tables",
                () -> IntStream.range(0, HeavyTailedGaussian.TABLE_COUNT)
                        .mapToObj(table -> HeavyTailedGaussian.table(table, k -> k + 0.5))
                        .toList());
        thresholds = HeavyTailedGaussian.thresholds(entropy);
    }

    @Override
    public double spacing() {
        return 1;
    }

    @Override
    public Distribution given(Tensor logScales) {
        return new Distribution() {
            @Override
            public Tensor bits(Tensor symbols) {
                return HeavyTailedGaussian.bits(symbols, HeavyTailedGaussian.floored(logScales));
            }

            @Override
            public Tensor shrink(Tensor residuals) {
                // Toward zero more where the scale is small, since there a symbol other than zero costs most.
                Tensor shift =
                        logScales.detach().times(-1).exp().times(DEAD_ZONE).clamp(0, 0.5);
                return residuals.minus(Operation.MAXIMUM.of(Operation.MINIMUM.of(residuals, shift), shift.times(-1)));
            }

            @Override
            public Optional<Tensor> slope(Tensor residuals) {
                return Optional.of(HeavyTailedGaussian.slope(residuals, logScales, spacing()));
            }

            @Override
            public BlockCode code(Extent extent) {
                return BlockCode.of(tables.get(), thresholds.get().choose(logScales.toInterleaved()));
            }
        };
    }
}
