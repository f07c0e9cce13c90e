package io.github.jlic.bench.result;

import io.github.jlic.codec.quality.Bjontegaard;
import io.github.jlic.codec.quality.Curve;
import io.github.jlic.codec.quality.Delta;
import io.github.jlic.codec.quality.Metric;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Two codecs compared image by image. Unlike a comparison of mean curves, this never sets one image's rate against
 * another's quality, so it cannot come out against a codec that wins on every image.
 *
 * @param images how many have the metric
 * @param wins on how many of them the test's files are the smaller at equal quality
 * @param rate the mean BD-rate, if any image has one
 * @param quality the mean BD-PSNR or its like, if any image has one
 */
public record PerImage(int images, int wins, Optional<Mean> rate, Optional<Mean> quality) {
    /** The mean of a figure over the images that have it. It has an interval if they are at least two. */
    public record Mean(double value, int images, Optional<Interval> interval) {}

    private record Pair(ImageCurve test, ImageCurve anchor) {}

    /** Empty unless both results hold values for the same images. */
    public static Optional<PerImage> of(Result test, Result anchor, Metric metric) {
        if (test.hasOtherImagesThan(anchor)) {
            return Optional.empty();
        }
        List<Pair> pairs = test.images().entrySet().stream()
                .flatMap(image -> Optional.ofNullable(anchor.images().get(image.getKey()))
                        .flatMap(other -> pair(image.getValue(), other, metric))
                        .stream())
                .toList();
        if (pairs.isEmpty()) {
            return Optional.empty();
        }
        int wins = (int)
                pairs.stream().filter(pair -> pair.test.beats(pair.anchor)).count();
        return Optional.of(
                new PerImage(pairs.size(), wins, mean(pairs, Bjontegaard::rate), mean(pairs, Bjontegaard::quality)));
    }

    private static Optional<Pair> pair(Sweep test, Sweep anchor, Metric metric) {
        return test.ofImage(metric).length == 0 || anchor.ofImage(metric).length == 0
                ? Optional.empty()
                : Optional.of(new Pair(ImageCurve.of(test, metric), ImageCurve.of(anchor, metric)));
    }

    private static Optional<Mean> mean(List<Pair> pairs, BiFunction<Curve, Curve, Delta> figure) {
        List<Double> values = pairs.stream()
                .flatMapToDouble(pair -> figure.apply(pair.test.lossy(), pair.anchor.lossy()).figure().stream())
                .boxed()
                .toList();
        if (values.isEmpty()) {
            return Optional.empty();
        }
        Optional<Interval> interval = values.size() < 2
                ? Optional.empty()
                : Bootstrap.interval(Bootstrap.resamples(values).mapToDouble(PerImage::average));
        return Optional.of(new Mean(average(values), values.size(), interval));
    }

    private static double average(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }
}
