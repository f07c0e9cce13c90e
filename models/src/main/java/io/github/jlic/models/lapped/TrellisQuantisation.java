package io.github.jlic.models.lapped;

import static io.github.jlic.models.lapped.HeavyTailedGaussian.TABLES_PER_UNIT;
import static io.github.jlic.models.lapped.HeavyTailedGaussian.TABLE_COUNT;

import io.github.jlic.entropy.BlockCode;
import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.entropy.trellis.ScaleSlopes;
import io.github.jlic.entropy.trellis.Trellis;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Thresholds;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Chooses the symbols of a block together, as levels of a {@link Trellis}. The constants were fitted on validation images. */
final class TrellisQuantisation implements Quantisation {
    private static final double SPACING = 0.625;

    private static final double NOISE_WIDTH = 1.5;

    /** Below this table, that of a scale of 0.29, the trellis gains nothing. */
    private static final int FIRST_ODD_TABLE = 28;

    private final Supplier<Trellis> trellis;
    private final Function<float[], int[]> chooseTables;

    TrellisQuantisation(EntropyArithmetic entropy) {
        if (entropy.isExact()) {
            Supplier<CdfTables> even = entropy.tables("y.tables", TABLE_COUNT, TrellisQuantisation::evenTables);
            Supplier<CdfTables> odd =
                    entropy.tables("y.odd_tables", TABLE_COUNT - FIRST_ODD_TABLE, TrellisQuantisation::oddTables);
            Thresholds thresholds = HeavyTailedGaussian.thresholds(entropy).get();
            Trellis stored = new Trellis(even.get().tables(), odd.get().tables());
            trellis = () -> stored;
            chooseTables = thresholds::choose;
        } else {
            // An encoder builds networks in floats for their transforms alone, and must not wait for these tables.
            trellis = () -> ForFloats.TRELLIS;
            chooseTables = TrellisQuantisation::nearestTables;
        }
    }

    /** A network in floats has no stored tables, and a trainer builds one for each step. */
    private static final class ForFloats {
        static final Trellis TRELLIS = new Trellis(evenTables(), oddTables());
        static final ScaleSlopes SLOPES = new ScaleSlopes(TRELLIS);
    }

    private static List<CdfTable> evenTables() {
        return IntStream.range(0, TABLE_COUNT)
                .mapToObj(table -> HeavyTailedGaussian.table(table, index -> (2 * index + 1) * SPACING))
                .toList();
    }

    private static List<CdfTable> oddTables() {
        return IntStream.range(FIRST_ODD_TABLE, TABLE_COUNT)
                .mapToObj(table -> {
                    // Zero lies close between two levels here, and is taken often only where they are costly.
                    double scale = HeavyTailedGaussian.scale(table);
                    double zeroEdge = 0.18 + 0.023 / (scale * scale);
                    return HeavyTailedGaussian.table(table, index -> (index == 0 ? zeroEdge : 2 * index) * SPACING);
                })
                .toList();
    }

    private static int[] nearestTables(float[] logScales) {
        int[] tables = new int[logScales.length];
        for (int i = 0; i < tables.length; i++) {
            tables[i] = HeavyTailedGaussian.nearestTable(logScales[i]);
        }
        return tables;
    }

    @Override
    public double spacing() {
        return SPACING;
    }

    @Override
    public Distribution given(Tensor logScales) {
        return new Block(logScales, chooseTables.apply(logScales.toInterleaved()));
    }

    private final class Block implements Distribution {
        private final Tensor logScales;
        private final int[] tables;

        Block(Tensor logScales, int[] tables) {
            this.logScales = logScales;
            this.tables = tables;
        }

        /** Either quantiser has about every second level. */
        @Override
        public Tensor bits(Tensor symbols) {
            return HeavyTailedGaussian.bits(
                    symbols.times(0.5), HeavyTailedGaussian.floored(logScales).plus(-Math.log(2 * SPACING)));
        }

        @Override
        public int[] round(Tensor residuals) {
            return trellis.get().quantise(residuals.toInterleaved(), tables);
        }

        /** From the coder's own tables. */
        @Override
        public Tensor bits(int[] symbols, Extent extent) {
            float[] slopes = new float[symbols.length];
            for (int i = 0; i < slopes.length; i++) {
                slopes[i] = ForFloats.SLOPES.of(symbols[i], tables[i]) * TABLES_PER_UNIT;
            }
            return Tensor.ofInterleaved(trellis.get().bits(symbols, tables), extent)
                    .withGradientOf(logScales.times(Tensor.ofInterleaved(slopes, extent)));
        }

        @Override
        public boolean usesTrellis() {
            return true;
        }

        @Override
        public double noiseWidth() {
            return NOISE_WIDTH;
        }

        @Override
        public Optional<Tensor> slope(Tensor residuals) {
            return Optional.of(HeavyTailedGaussian.slope(residuals, logScales, SPACING));
        }

        @Override
        public BlockCode code(Extent extent) {
            return trellis.get().code(tables);
        }
    }
}
