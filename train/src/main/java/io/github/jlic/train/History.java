package io.github.jlic.train;

import io.github.jlic.codec.quality.Curve;
import java.util.List;

/**
 * How far a run has come.
 *
 * @param steps all steps taken, skipped ones too
 * @param seconds the time spent on them
 * @param startingCurve the starting model on the held-out images; empty if that is not known
 * @param log a row for every 50 steps
 */
public record History(int steps, double seconds, List<Curve.Point> startingCurve, List<Row> log) {
    /** The means over some steps, and where they ended. */
    public record Row(
            int step,
            double seconds,
            double learningRate,
            double loss,
            double bpp,
            double psnr,
            double megapixelsPerSecond) {}

    /** Copies the lists. */
    public History {
        startingCurve = List.copyOf(startingCurve);
        log = List.copyOf(log);
    }
}
