package io.github.jlic.codec.quality;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A rate-distortion curve. Its points are sorted by rate, and those that repeat are kept once. */
public record Curve(List<Point> points) {
    /** Bits per pixel, and quality in dB: see {@link Metric#decibels}. */
    public record Point(double bpp, double quality) {
        public Point {
            if (!(bpp > 0) || !Double.isFinite(bpp) || !Double.isFinite(quality)) {
                throw new IllegalArgumentException("not a point of a curve: " + bpp + " bpp at " + quality + " dB");
            }
        }

        double logRate() {
            return Math.log10(bpp);
        }
    }

    public Curve {
        points = points.stream()
                .distinct()
                .sorted(Comparator.comparingDouble(Point::bpp))
                .toList();
    }

    /** Whether every step up in rate is a step up in quality. */
    public boolean isMonotone() {
        for (int i = 1; i < points.size(); i++) {
            Point lower = points.get(i - 1);
            Point upper = points.get(i);
            if (lower.bpp() >= upper.bpp() || lower.quality() >= upper.quality()) {
                return false;
            }
        }
        return true;
    }

    /** Without the points that another beats or equals in both rate and quality. What is left is monotone. */
    public Curve efficient() {
        return new Curve(points.stream()
                .filter(point -> points.stream()
                        .noneMatch(other ->
                                !other.equals(point) && other.bpp <= point.bpp && other.quality >= point.quality))
                .toList());
    }

    /**
     * For drawing: the curve as the BD figures see it, in {@code steps} parts between two points. Straight lines would
     * show crossings that are not there. A curve that is not monotone stays as it is.
     */
    public Curve interpolated(int steps) {
        if (points.size() < 2 || !isMonotone()) {
            return this;
        }
        var fit = new Pchip(this, Point::logRate, Point::quality);
        List<Point> dense = new ArrayList<>(points);
        for (int piece = 0; piece < points.size() - 1; piece++) {
            for (int step = 1; step < steps; step++) {
                double t = fit.width(piece) * step / steps;
                dense.add(new Point(points.get(piece).bpp() * Math.pow(10, t), fit.value(piece, t)));
            }
        }
        return new Curve(dense);
    }
}
