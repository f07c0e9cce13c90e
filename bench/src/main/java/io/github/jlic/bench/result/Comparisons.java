package io.github.jlic.bench.result;

import io.github.jlic.codec.quality.Bjontegaard;
import io.github.jlic.codec.quality.Curve;
import io.github.jlic.codec.quality.Delta;
import io.github.jlic.codec.quality.Metric;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** BD figures of mean curves in one metric, with confidence intervals from a paired bootstrap over images. Not thread-safe. */
public final class Comparisons {
    private final Metric metric;
    private final Map<Sweep, List<Curve>> resampled = new HashMap<>();

    /** A figure. It has an interval if both results hold values for the same images, at least two. */
    public record Estimate(Delta delta, Optional<Interval> interval) {}

    public Comparisons(Metric metric) {
        this.metric = metric;
    }

    public Metric metric() {
        return metric;
    }

    /** See {@link Bjontegaard#rate}. */
    public Estimate rate(Result test, Result anchor) {
        return estimate(test, anchor, Bjontegaard::rate);
    }

    /** See {@link Bjontegaard#quality}. */
    public Estimate quality(Result test, Result anchor) {
        return estimate(test, anchor, Bjontegaard::quality);
    }

    private Estimate estimate(Result test, Result anchor, BiFunction<Curve, Curve, Delta> figure) {
        Delta delta = figure.apply(test.means().curve(metric), anchor.means().curve(metric));
        List<String> images = images(test);
        if (delta instanceof Delta.Undefined || images.size() < 2 || !images.equals(images(anchor))) {
            return new Estimate(delta, Optional.empty());
        }
        List<Curve> tests = resampled.computeIfAbsent(test.means(), _ -> resample(test));
        List<Curve> anchors = resampled.computeIfAbsent(anchor.means(), _ -> resample(anchor));
        DoubleStream figures = IntStream.range(0, Bootstrap.RESAMPLES)
                .boxed()
                .flatMapToDouble(i -> figure.apply(tests.get(i), anchors.get(i)).figure().stream());
        return new Estimate(delta, Bootstrap.interval(figures));
    }

    private List<Curve> resample(Result result) {
        return Bootstrap.resamples(
                        images(result).stream().map(result.images()::get).toList())
                .map(drawn -> Sweep.meanCurve(drawn, metric))
                .toList();
    }

    private List<String> images(Result result) {
        return result.images().entrySet().stream()
                .filter(image -> image.getValue().column(metric.key()).length > 0)
                .map(Map.Entry::getKey)
                .toList();
    }
}
