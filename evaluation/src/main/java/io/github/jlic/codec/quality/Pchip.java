package io.github.jlic.codec.quality;

import io.github.jlic.codec.quality.Curve.Point;
import java.util.function.ToDoubleFunction;

/**
 * The shape-preserving cubic through points that rise strictly in both coordinates (Fritsch and Butland, 1984), with
 * the end slopes that SciPy uses. Commons Math and Hipparchus have no such interpolator.
 */
final class Pchip {
    private final double[] x;
    private final double[] y;
    private final double[] slopes;

    /** Takes a monotone curve of at least two points. */
    Pchip(Curve curve, ToDoubleFunction<Point> across, ToDoubleFunction<Point> up) {
        x = curve.points().stream().mapToDouble(across).toArray();
        y = curve.points().stream().mapToDouble(up).toArray();
        int last = x.length - 1;
        slopes = new double[x.length];
        for (int i = 1; i < last; i++) {
            double before = 2 * width(i) + width(i - 1);
            double after = width(i) + 2 * width(i - 1);
            slopes[i] = (before + after) / (before / secant(i - 1) + after / secant(i));
        }
        slopes[0] = last == 1 ? secant(0) : endSlope(0, 1);
        slopes[last] = last == 1 ? secant(0) : endSlope(last - 1, last - 2);
    }

    double first() {
        return x[0];
    }

    double last() {
        return x[x.length - 1];
    }

    /** The exact mean over a range within the points. */
    double mean(double from, double to) {
        double area = 0;
        for (int i = 0; i < x.length - 1; i++) {
            area += areaUpTo(i, to) - areaUpTo(i, from);
        }
        return area / (to - from);
    }

    /** The value in a piece, {@code t} to the right of its start. */
    double value(int piece, double t) {
        return y[piece] + t * (slopes[piece] + t * (square(piece) + t * cube(piece)));
    }

    /** The area under the part of a piece that lies left of {@code end}. */
    private double areaUpTo(int piece, double end) {
        double t = Math.clamp(end - x[piece], 0, width(piece));
        return t * (y[piece] + t * (slopes[piece] / 2 + t * (square(piece) / 3 + t * cube(piece) / 4)));
    }

    private double square(int piece) {
        return (3 * secant(piece) - 2 * slopes[piece] - slopes[piece + 1]) / width(piece);
    }

    private double cube(int piece) {
        return (slopes[piece] + slopes[piece + 1] - 2 * secant(piece)) / (width(piece) * width(piece));
    }

    private double endSlope(int outer, int inner) {
        double slope = ((2 * width(outer) + width(inner)) * secant(outer) - width(outer) * secant(inner))
                / (width(outer) + width(inner));
        return Math.max(0, slope);
    }

    double width(int piece) {
        return x[piece + 1] - x[piece];
    }

    private double secant(int piece) {
        return (y[piece + 1] - y[piece]) / width(piece);
    }
}
