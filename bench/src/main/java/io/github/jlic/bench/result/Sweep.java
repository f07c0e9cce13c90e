package io.github.jlic.bench.result;

import io.github.jlic.codec.quality.Curve;
import io.github.jlic.codec.quality.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Parallel columns with one value for each setting of a codec: of one image, or the means of many. */
public final class Sweep {
    public static final String BPP = "bpp";
    public static final String ENCODING_TIME = "encoding_time";
    public static final String DECODING_TIME = "decoding_time";

    /** Every column that we know, in the order of our files. */
    static final List<String> KEYS = Stream.of(
                    Stream.of(BPP),
                    Stream.of(Metric.values()).map(Metric::key),
                    Stream.of(ENCODING_TIME, DECODING_TIME),
                    Stream.of(Metric.values()).map(Sweep::rateKey),
                    Stream.of(Metric.values()).map(Sweep::leftOutKey))
            .flatMap(keys -> keys)
            .toList();

    private final Map<String, double[]> columns;

    /** A point of a curve, with the position of its setting. */
    public record Point(int setting, double bpp, double value, double decibels) {}

    /** Takes columns of equal length. {@link #BPP} must be among them. */
    public Sweep(Map<String, double[]> columns) {
        this.columns = new LinkedHashMap<>(columns);
    }

    /** The plain mean. A metric that only some images have gets a rate column of its own, over the same images. */
    public static Sweep mean(Collection<Sweep> images) {
        Map<String, double[]> means = new LinkedHashMap<>();
        for (String key : KEYS) {
            List<Sweep> having = images.stream().filter(has(key)).toList();
            if (!having.isEmpty()) {
                means.put(key, mean(having, key));
            }
        }
        for (Metric metric : Metric.values()) {
            means.remove(leftOutKey(metric));
            List<Sweep> having = images.stream().filter(has(metric.key())).toList();
            if (!having.isEmpty() && having.size() < images.size()) {
                means.put(rateKey(metric), mean(having, BPP));
            }
        }
        return new Sweep(means);
    }

    /** The curve of the mean of images that all have the metric, without the cost of the other columns. */
    static Curve meanCurve(List<Sweep> images, Metric metric) {
        return new Sweep(Map.of(BPP, mean(images, BPP), metric.key(), mean(images, metric.key()))).curve(metric);
    }

    /** The values of a column; none if it is absent. A lossless setting has a PSNR that is not finite. */
    public double[] column(String key) {
        return columns.getOrDefault(key, new double[0]);
    }

    /** The mean of a column over the settings. */
    public OptionalDouble average(String key) {
        return Arrays.stream(column(key)).filter(Double::isFinite).average();
    }

    /** Whether every setting gave back the very pixels. */
    public boolean isLossless() {
        double[] psnr = column(Metric.PSNR_RGB.key());
        return psnr.length > 0 && Arrays.stream(psnr).noneMatch(Double::isFinite);
    }

    /** The points of finite quality, by rising rate. */
    public List<Point> points(Metric metric) {
        double[] rates = columns.getOrDefault(rateKey(metric), column(BPP));
        double[] values = column(metric.key());
        List<Point> points = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            double decibels = metric.decibels(values[i]);
            if (Double.isFinite(decibels)) {
                points.add(new Point(i, rates[i], values[i], decibels));
            }
        }
        points.sort(Comparator.comparingDouble(Point::bpp));
        return points;
    }

    public Curve curve(Metric metric) {
        return new Curve(points(metric).stream()
                .map(point -> new Curve.Point(point.bpp, point.decibels))
                .toList());
    }

    /** The column in which an image keeps its values of a metric whose mean it would make infinite. */
    public static String leftOutKey(Metric metric) {
        return "left-out-" + metric.key();
    }

    /** The values of one image, whether they count in the means or not. Those of lossless settings may be NaN. */
    double[] ofImage(Metric metric) {
        return columns.getOrDefault(leftOutKey(metric), column(metric.key()));
    }

    private static String rateKey(Metric metric) {
        return BPP + "-" + metric.key();
    }

    private static Predicate<Sweep> has(String key) {
        return sweep -> sweep.columns.containsKey(key);
    }

    private static double[] mean(List<Sweep> images, String key) {
        double[] means = new double[images.getFirst().column(key).length];
        for (Sweep image : images) {
            double[] values = image.column(key);
            for (int i = 0; i < means.length; i++) {
                means[i] += values[i];
            }
        }
        return Arrays.stream(means).map(sum -> sum / images.size()).toArray();
    }
}
