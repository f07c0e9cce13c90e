package io.github.jlic.codec.quality;

import io.github.jlic.codec.quality.Curve.Point;
import io.github.jlic.codec.quality.Delta.Undefined;
import io.github.jlic.codec.quality.Delta.Value;
import java.util.function.ToDoubleFunction;

/** Bjøntegaard deltas: PCHIP between log10 bpp and quality, integrated exactly where both curves are defined. */
public final class Bjontegaard {
    private Bjontegaard() {}

    /** BD-rate: by how many percent the test's files are larger at equal quality. Negative is better. */
    public static Delta rate(Curve test, Curve anchor) {
        Delta gap = meanGap(test, anchor, Point::quality, Point::logRate);
        return gap instanceof Value log ? new Value(100 * (Math.pow(10, log.value()) - 1), log.from(), log.to()) : gap;
    }

    /** BD-PSNR, or its like for another metric: by how many dB the test is better at equal size. */
    public static Delta quality(Curve test, Curve anchor) {
        Delta gap = meanGap(test, anchor, Point::logRate, Point::quality);
        return gap instanceof Value db ? new Value(db.value(), Math.pow(10, db.from()), Math.pow(10, db.to())) : gap;
    }

    private static Delta meanGap(Curve test, Curve anchor, ToDoubleFunction<Point> x, ToDoubleFunction<Point> y) {
        if (test.points().size() < 2) {
            return Undefined.TEST_TOO_SHORT;
        }
        if (anchor.points().size() < 2) {
            return Undefined.ANCHOR_TOO_SHORT;
        }
        if (!test.isMonotone()) {
            return Undefined.TEST_NOT_MONOTONE;
        }
        if (!anchor.isMonotone()) {
            return Undefined.ANCHOR_NOT_MONOTONE;
        }
        Pchip testFit = new Pchip(test, x, y);
        Pchip anchorFit = new Pchip(anchor, x, y);
        double from = Math.max(testFit.first(), anchorFit.first());
        double to = Math.min(testFit.last(), anchorFit.last());
        return from < to
                ? new Value(testFit.mean(from, to) - anchorFit.mean(from, to), from, to)
                : Undefined.NO_OVERLAP;
    }
}
