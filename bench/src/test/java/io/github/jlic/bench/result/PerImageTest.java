package io.github.jlic.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.jlic.bench.report.Figures;
import io.github.jlic.codec.quality.Metric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PerImageTest {
    private static final Metric PSNR = Metric.PSNR_RGB;
    private static final double EXACT = Double.POSITIVE_INFINITY;

    @Test
    void theHeadlineHasTheRightSignWhereMeanCurvesHaveNot() {
        // On the drawing the anchor's quality soars at no cost, which lifts its whole mean curve.
        Result test = result(image(of(0.9, 1.8, 3.6), of(30, 34, 38)), image(of(0.05, 0.055, 0.06), of(40, 44, 48)));
        Result anchor = result(image(of(1, 2, 4), of(30, 34, 38)), image(of(0.1, 0.11, 0.12), of(40, 60, 80)));
        Figures figures = Figures.of(test, anchor.withName("anchor"), new Comparisons(PSNR));
        assertThat(figures.meanCurves().rate().value()).startsWith("+");
        assertThat(figures.percent()).isBetween(-30.0, -25.0);
        assertThat(figures.wins()).isEqualTo("2 of 2");
        assertThat(figures.isPerImage()).isTrue();
    }

    @Test
    void theIntervalIsThatOfTheMean() {
        // A saving of 30% and a loss of 10% in turn: over 100 images their mean has a standard error of 2.
        PerImage each = compare(
                result(IntStream.range(0, 100)
                        .mapToObj(i -> photo(i % 2 == 0 ? 0.7 : 1.1))
                        .toArray(Sweep[]::new)),
                result(IntStream.range(0, 100).mapToObj(_ -> photo(1)).toArray(Sweep[]::new)));
        PerImage.Mean rate = each.rate().orElseThrow();
        assertThat(each.wins()).isEqualTo(50);
        assertThat(rate.value()).isCloseTo(-10, within(1e-9));
        assertThat(rate.interval().orElseThrow().low()).isCloseTo(-13.92, within(0.6));
        assertThat(rate.interval().orElseThrow().high()).isCloseTo(-6.08, within(0.6));
    }

    @Test
    void aPointThatTurnsBackIsDropped() {
        PerImage each = compare(result(image(of(0.5, 1, 1.2, 2), of(30, 34, 33, 38))), result(photo(1)));
        assertThat(each.rate().orElseThrow().value()).isCloseTo(-50, within(1e-9));
    }

    @Test
    void imagesWithoutABdRateStillCountAsWinsOrLosses(@TempDir Path folder) throws IOException {
        Result test = result(photo(0.8), lossless(0.1), lossless(0.1), lossless(9), photo(1));
        Result anchor = result(photo(1), lossless(0.2), photo(1), photo(1), lossless(0.1));
        ResultFile.write(test, folder.resolve("test.json"));
        PerImage each = compare(ResultFile.read(folder.resolve("test.json")), anchor);
        assertThat(List.of(each.images(), each.wins(), each.rate().orElseThrow().images()))
                .containsExactly(5, 3, 1);
        assertThat(compare(anchor, test).wins()).isEqualTo(1);
    }

    @Test
    void otherImagesAreNotPaired() {
        assertThat(PerImage.of(result(photo(1)), result(photo(1), photo(2)), PSNR))
                .isEmpty();
    }

    private static PerImage compare(Result test, Result anchor) {
        return PerImage.of(test, anchor, PSNR).orElseThrow();
    }

    private static Sweep photo(double bpp) {
        return image(of(bpp, 2 * bpp, 4 * bpp), of(30, 34, 38));
    }

    private static Sweep lossless(double bpp) {
        return new Sweep(Map.of(Sweep.BPP, of(bpp, bpp, bpp), Sweep.leftOutKey(PSNR), of(EXACT, EXACT, EXACT)));
    }

    private static Sweep image(double[] bpp, double[] psnr) {
        return new Sweep(Map.of(Sweep.BPP, bpp, PSNR.key(), psnr));
    }

    private static double[] of(double... values) {
        return values;
    }

    private static Result result(Sweep... sweeps) {
        var images = new TreeMap<String, Sweep>();
        for (Sweep sweep : sweeps) {
            images.put("image" + images.size(), sweep);
        }
        return new Result("id", "name", "", Map.of(), List.of(), Sweep.mean(images.values()), images);
    }
}
