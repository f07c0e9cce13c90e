package io.github.jlic.models.coding;

import java.util.function.DoubleConsumer;

/**
 * How to encode.
 *
 * @param step the quantiser step, from {@link Quality#step}; a fixed-rate model ignores it
 * @param effort from 0, one pass through the network, to {@link #MAX_EFFORT}, the longest search for better symbols
 * @param progress is told the share of the work that is done, from any thread
 */
public record Settings(double step, int effort, DoubleConsumer progress) {
    /** The highest effort. */
    public static final int MAX_EFFORT = 9;

    /** Checks the ranges. */
    public Settings {
        if (!(step > 0) || effort < 0 || effort > MAX_EFFORT) {
            throw new IllegalArgumentException("the step must be positive and the effort from 0 to " + MAX_EFFORT);
        }
    }

    /** No search and no progress reports. */
    public Settings(double step) {
        this(step, 0, share -> {});
    }
}
