package io.github.jlic.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.jlic.bench.result.Comparisons.Estimate;
import io.github.jlic.codec.quality.Delta;
import io.github.jlic.codec.quality.Metric;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class ComparisonsTest {
    private final Comparisons comparisons = new Comparisons(Metric.PSNR_RGB);

    @Test
    void imagesArePairedSoTheirDifficultyCancels() {
        Estimate estimate = comparisons.rate(result(20, i -> 0.8 * (1 + i)), result(20, i -> 1 + i));
        assertThat(((Delta.Value) estimate.delta()).value()).isCloseTo(-20, within(1e-9));
        assertThat(estimate.interval().orElseThrow().low()).isCloseTo(-20, within(1e-9));
        assertThat(estimate.interval().orElseThrow().high()).isCloseTo(-20, within(1e-9));
    }

    @Test
    void intervalIsThatOfTheMean() {
        // Savings of 10% and 30% in turn: over 100 images their mean has a standard error of 1.
        Interval interval = comparisons
                .rate(result(100, i -> i % 2 == 0 ? 0.9 : 0.7), result(100, i -> 1))
                .interval()
                .orElseThrow();
        assertThat(interval.low()).isCloseTo(-21.96, within(0.3));
        assertThat(interval.high()).isCloseTo(-18.04, within(0.3));
    }

    @Test
    void noIntervalFromOneImageOrFromOtherImages() {
        assertThat(comparisons.rate(result(1, i -> 0.8), result(1, i -> 1)).interval())
                .isEmpty();
        assertThat(comparisons.rate(result(5, i -> 0.8), result(6, i -> 1)).interval())
                .isEmpty();
    }

    private static Result result(int count, IntToDoubleFunction size) {
        var images = new TreeMap<String, Sweep>();
        for (int i = 0; i < count; i++) {
            double bpp = size.applyAsDouble(i);
            images.put(
                    "image" + i,
                    new Sweep(Map.of(
                            "bpp", new double[] {bpp, 2 * bpp, 4 * bpp}, "psnr-rgb", new double[] {28, 31, 35})));
        }
        return new Result("id", "name", "", Map.of(), List.of(), Sweep.mean(images.values()), images);
    }
}
