package io.github.jlic.bench.result;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Confidence intervals from drawing the images again, with replacement. */
final class Bootstrap {
    static final int RESAMPLES = 1000;
    /** An interval is given only if this many resamples have a figure. */
    private static final int ENOUGH = 950;

    private Bootstrap() {}

    /** The seed is fixed, so lists of one length are drawn from alike. */
    static <T> Stream<List<T>> resamples(List<T> images) {
        var random = new Random(0);
        return Stream.generate(() -> random.ints(images.size(), 0, images.size())
                        .mapToObj(images::get)
                        .toList())
                .limit(RESAMPLES);
    }

    /** The middle 95% of the resamples' figures. */
    static Optional<Interval> interval(DoubleStream figures) {
        double[] values = figures.sorted().toArray();
        int tail = values.length / 40;
        return values.length < ENOUGH
                ? Optional.empty()
                : Optional.of(new Interval(values[tail], values[values.length - 1 - tail]));
    }
}
