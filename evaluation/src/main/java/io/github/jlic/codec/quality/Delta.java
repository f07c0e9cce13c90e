package io.github.jlic.codec.quality;

import java.util.OptionalDouble;

/** The mean distance between two curves, or the reason why they have none. */
public sealed interface Delta {
    /** The distance, if there is one. */
    default OptionalDouble figure() {
        return this instanceof Value known ? OptionalDouble.of(known.value()) : OptionalDouble.empty();
    }

    /** A distance, and the range that both curves cover on the other axis: dB for a BD-rate, bpp for a BD-PSNR. */
    record Value(double value, double from, double to) implements Delta {}

    enum Undefined implements Delta {
        TEST_TOO_SHORT("fewer than two points"),
        ANCHOR_TOO_SHORT("the anchor has fewer than two points"),
        TEST_NOT_MONOTONE("the curve is not monotone"),
        ANCHOR_NOT_MONOTONE("the anchor is not monotone"),
        NO_OVERLAP("the curves do not overlap");

        private final String reason;

        Undefined(String reason) {
            this.reason = reason;
        }

        public String reason() {
            return reason;
        }
    }
}
