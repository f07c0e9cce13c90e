package io.github.jlic.models.coding;

import io.github.jlic.models.Conditions;
import io.github.jlic.models.Rate;
import java.util.function.DoubleConsumer;

/**
 * How to encode.
 *
 * @param look whether the aim is the eye rather than PSNR
 * @param step the quantiser step, from {@link Quality#step}; a fixed-rate model ignores it
 * @param nominalStep the step whose balance of bits and error a search aims for
 * @param effort from 0, one pass through the network, to {@link #MAX_EFFORT}, the longest search for better symbols
 * @param loss the distortion that a search lowers
 * @param progress is told the share of the work that is done, from any thread
 */
public record Settings(boolean look, double step, double nominalStep, int effort, Loss loss, DoubleConsumer progress) {
    /** The highest effort. */
    public static final int MAX_EFFORT = 9;

    /** The slope that stands in for the rate in training is too low, so the real balance gives error more weight. */
    private static final double DISTORTION_FACTOR = 1.5;

    /** Checks the ranges. */
    public Settings {
        if (!(step > 0 && nominalStep > 0) || effort < 0 || effort > MAX_EFFORT) {
            throw new IllegalArgumentException("the step must be positive and the effort from 0 to " + MAX_EFFORT);
        }
    }

    /** No search and no progress reports. */
    public Settings(boolean look, double step) {
        this(look, step, step, 0, Loss.SQUARED_ERROR, _ -> {});
    }

    /** What the decoder must be told. */
    public Conditions conditions() {
        return Conditions.of(look, step);
    }

    /** The bits that a search gives for one unit of squared error in an RGB sample, on a scale from 0 to 255. */
    public static double bitsPerError(double nominalStep) {
        return DISTORTION_FACTOR * Rate.Variable.DISTORTION_WEIGHT / (3 * nominalStep * nominalStep);
    }
}
