package io.github.jlic.codec.quality;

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
}
