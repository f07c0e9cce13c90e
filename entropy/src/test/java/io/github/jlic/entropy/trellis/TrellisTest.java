package io.github.jlic.entropy.trellis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.entropy.Distributions;
import io.github.jlic.entropy.RansDecoder;
import io.github.jlic.entropy.RansEncoder;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrellisTest {
    private static final int SCALES = 40;
    private static final int FIRST_STEERING = 4;
    private static final List<CdfTable> EVEN = tables(0, index -> 2 * index + 1);
    private static final List<CdfTable> ODD = tables(FIRST_STEERING, index -> index == 0 ? 0.3 : 2 * index);
    private static final Trellis TRELLIS = new Trellis(EVEN, ODD);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5, 8, 9, 1000, 50_000})
    void theDecoderReadsTheLevelsInAsManyBitsAsWereCounted(int count) {
        Random random = new Random(count);
        int[] scales = random.ints(count, 0, SCALES).toArray();
        int[] levels = TRELLIS.quantise(gaussians(scales, random), scales);

        byte[] stream = write(levels, scales);

        assertThat(read(stream, scales)).isEqualTo(levels);
        double bits = sum(TRELLIS.bits(levels, scales));
        assertThat(8.0 * stream.length).isBetween(bits, 1.002 * bits + 100);
    }

    @Test
    void noOtherPathIsCheaper() {
        Random random = new Random(1);
        for (int trial = 0; trial < 20; trial++) {
            int[] scales = random.ints(11, FIRST_STEERING, SCALES).toArray();
            float[] values = gaussians(scales, random);

            int[] levels = TRELLIS.quantise(values, scales);

            double cost = sum(TRELLIS.bits(levels, scales)) + Trellis.BITS_PER_ERROR * squaredError(values, levels);
            assertThat(cost).isCloseTo(leastCost(values, scales, 0, 0), within(0.1));
        }
    }

    /** At equal bits, rounding is 1.53 dB from the bound for a Gaussian. */
    @Test
    void itComesWithinHalfADecibelOfTheRateDistortionBound() {
        int[] scales = IntStream.range(0, 50_000).map(i -> 30).toArray();
        float[] values = gaussians(scales, new Random(2));

        int[] levels = TRELLIS.quantise(values, scales);

        double bits = 8.0 * write(levels, scales).length / scales.length;
        double bound = Math.pow(scale(30), 2) / Math.pow(4, bits);
        assertThat(10 * Math.log10(squaredError(values, levels) / scales.length / bound))
                .isBetween(0.0, 0.5);
    }

    @Test
    void wildValuesGetLevelsThatCanBeCoded() {
        float[] wild = {1e9f, -1e9f, Float.NaN, Float.NEGATIVE_INFINITY, 5000.4f, -777, 0};
        Random random = new Random(3);
        int[] scales = random.ints(700, 0, SCALES).toArray();
        float[] values = new float[scales.length];
        IntStream.range(0, values.length).forEach(i -> values[i] = wild[i % wild.length]);

        int[] levels = TRELLIS.quantise(values, scales);

        assertThat(read(write(levels, scales), scales)).isEqualTo(levels);
        for (int i = 0; i < values.length; i++) {
            float reachable = Math.max(-Trellis.MAX_LEVEL, Math.min(values[i], Trellis.MAX_LEVEL));
            assertThat((float) levels[i]).isCloseTo(Float.isNaN(reachable) ? 0 : reachable, within(4f));
        }
    }

    @Test
    void theRiseOfTheBitsPointsToTheTrueScale() {
        int[] scales = IntStream.range(0, 20_000).map(i -> 20).toArray();
        int[] levels = TRELLIS.quantise(gaussians(scales, new Random(4)), scales);
        ScaleSlopes slopes = new ScaleSlopes(TRELLIS);
        IntToDoubleFunction meanRise = scale -> IntStream.of(levels)
                .mapToDouble(level -> slopes.of(level, scale))
                .average()
                .orElseThrow();

        assertThat(meanRise.applyAsDouble(17)).isNegative();
        assertThat(meanRise.applyAsDouble(20)).isCloseTo(0, within(0.02));
        // Far above the true scale, a step of 1/8 in its logarithm costs that many nats.
        assertThat(meanRise.applyAsDouble(36)).isCloseTo(0.125 / Math.log(2), withinPercentage(5));
    }

    @Test
    void levelsOffThePathAreRefused() {
        assertThatThrownBy(() -> write(new int[] {1}, new int[] {SCALES - 1}))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {Trellis.MAX_LEVEL / 2 + 1, Integer.MIN_VALUE, Integer.MAX_VALUE})
    void anIndexBeyondTheLargestLevelIsCorrupt(int index) {
        RansEncoder encoder = new RansEncoder();
        encoder.add(new CdfTables(EVEN), new int[] {0}, new int[] {index});
        byte[] stream = encoder.finish();

        assertThatThrownBy(() -> read(stream, new int[] {0})).isInstanceOf(CorruptStreamException.class);
    }

    /** Tries both parities at each position, each with every index near the value. */
    private static double leastCost(float[] values, int[] scales, int position, int state) {
        if (position == values.length) {
            return 0;
        }
        int quantiser = state & 1;
        CdfTable table = quantiser == 0 ? EVEN.get(scales[position]) : ODD.get(scales[position] - FIRST_STEERING);
        double[] byParity = {Double.MAX_VALUE, Double.MAX_VALUE};
        int near = Math.round(values[position] / 2);
        for (int index = near - 3; index <= near + 3; index++) {
            double error = values[position] - (2 * index - Integer.signum(index) * quantiser);
            byParity[index & 1] =
                    Math.min(byParity[index & 1], table.bits(index) + Trellis.BITS_PER_ERROR * error * error);
        }
        return Math.min(
                byParity[0] + leastCost(values, scales, position + 1, States.next(state, 0)),
                byParity[1] + leastCost(values, scales, position + 1, States.next(state, 1)));
    }

    private static List<CdfTable> tables(int first, IntToDoubleFunction edge) {
        return IntStream.range(first, SCALES)
                .mapToObj(i -> Distributions.mixture(scale(i), scale(i), 0, 1e-4, edge))
                .toList();
    }

    private static double scale(int number) {
        return 0.3 * Math.exp(number / 8.0);
    }

    private static float[] gaussians(int[] scales, Random random) {
        float[] values = new float[scales.length];
        IntStream.range(0, values.length).forEach(i -> values[i] = (float) (random.nextGaussian() * scale(scales[i])));
        return values;
    }

    private static byte[] write(int[] levels, int[] scales) {
        RansEncoder encoder = new RansEncoder();
        TRELLIS.code(scales).write(levels, encoder);
        return encoder.finish();
    }

    private static int[] read(byte[] stream, int[] scales) {
        RansDecoder decoder = new RansDecoder(stream);
        int[] levels = TRELLIS.code(scales).read(decoder);
        decoder.finish();
        return levels;
    }

    private static double squaredError(float[] values, int[] levels) {
        return IntStream.range(0, values.length)
                .mapToDouble(i -> Math.pow(values[i] - levels[i], 2))
                .sum();
    }

    private static double sum(float[] values) {
        return IntStream.range(0, values.length).mapToDouble(i -> values[i]).sum();
    }
}
