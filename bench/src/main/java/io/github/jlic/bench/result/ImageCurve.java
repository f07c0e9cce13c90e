package io.github.jlic.bench.result;

import io.github.jlic.codec.quality.Bjontegaard;
import io.github.jlic.codec.quality.Curve;
import io.github.jlic.codec.quality.Delta;
import io.github.jlic.codec.quality.Metric;
import java.util.ArrayList;
import java.util.List;

/**
 * What a codec can do with one image. Single curves often turn back, so only their efficient points count.
 *
 * @param losslessBpp the lowest rate without error; infinite if there is none
 */
record ImageCurve(Curve lossy, double losslessBpp) {
    static ImageCurve of(Sweep image, Metric metric) {
        double[] rates = image.column(Sweep.BPP);
        double[] values = image.ofImage(metric);
        List<Curve.Point> points = new ArrayList<>();
        double losslessBpp = Double.POSITIVE_INFINITY;
        for (int i = 0; i < values.length; i++) {
            double quality = metric.decibels(values[i]);
            if (Double.isFinite(quality)) {
                points.add(new Curve.Point(rates[i], quality));
            } else {
                losslessBpp = Math.min(losslessBpp, rates[i]);
            }
        }
        double limit = losslessBpp;
        points.removeIf(point -> point.bpp() >= limit);
        return new ImageCurve(new Curve(points).efficient(), losslessBpp);
    }

    /** By the BD-rate. Where there is none, by having a file that is smaller and no worse, while the other has not. */
    boolean beats(ImageCurve other) {
        return Bjontegaard.rate(lossy, other.lossy) instanceof Delta.Value rate
                ? rate.value() < 0
                : undercuts(other) && !other.undercuts(this);
    }

    private boolean undercuts(ImageCurve other) {
        return (Double.isFinite(other.losslessBpp) && losslessBpp < other.losslessBpp)
                || other.lossy.points().stream().anyMatch(point -> bppFor(point.quality()) < point.bpp());
    }

    private double bppFor(double quality) {
        return lossy.points().stream()
                .filter(point -> point.quality() >= quality)
                .mapToDouble(Curve.Point::bpp)
                .findFirst()
                .orElse(losslessBpp);
    }
}
