package io.github.jlic.codec;

import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;

/**
 * Looks for a quality at which a measure that rises with it, on the whole, lies from {@code low} to {@code high}. It
 * follows secants, and bisects where they stall.
 *
 * @param slope a guess at the rise per hundredth of quality, for the first step
 * @param top the highest quality
 */
record QualitySearch<T>(double low, double high, double slope, int top, ToDoubleFunction<T> measure) {
    private static final int SECANT_STEPS = 6;
    private static final int NEIGHBOURS = 24;
    private static final int NEIGHBOUR_SPACING = 8;

    /**
     * The trials closest to the range from each side.
     *
     * @param under the one that is not above the range, or if there is none, that of the lowest quality
     * @param over the one that is not below the range, or if there is none, that of the highest quality
     */
    record Result<T>(T under, T over, boolean met) {}

    Result<T> run(int start, IntFunction<T> trialAt) {
        // The highest quality known to fall short and the lowest known to overshoot.
        int below = -1;
        int above = top + 1;
        T under = null;
        T over = null;
        int quality = start;
        int lastQuality = start;
        double lastValue = 0;
        for (int step = 0; ; step++) {
            T trial = trialAt.apply(quality);
            double value = measure.applyAsDouble(trial);
            if (value < low) {
                below = quality;
                under = trial;
            } else if (value > high) {
                above = quality;
                over = trial;
            } else {
                return new Result<>(trial, trial, true);
            }
            if (above - below <= 1) {
                return new Result<>(under == null ? trial : under, over == null ? trial : over, false);
            }
            double secant = step == 0 ? slope : (value - lastValue) / (quality - lastQuality);
            double next = quality + ((low + high) / 2 - value) / (secant > 0 ? secant : slope / 4);
            boolean bracketed = under != null && over != null;
            if (Double.isNaN(next) || step >= SECANT_STEPS || (bracketed && (next <= below || next >= above))) {
                next = bracketed ? (below + above) / 2.0 : under == null ? below : above;
            }
            lastQuality = quality;
            lastValue = value;
            quality = (int) Math.round(Math.clamp(next, below + 1, above - 1));
        }
    }

    /** A trial in the range among the neighbours of a quality. A small picture's measure jitters by more than the range. */
    Optional<Result<T>> near(int quality, IntFunction<T> trialAt) {
        for (int i = 2; i < 2 + NEIGHBOURS; i++) {
            int neighbour = quality + (i % 2 == 0 ? 1 : -1) * (i / 2) * NEIGHBOUR_SPACING;
            T trial = trialAt.apply(Math.clamp(neighbour, 0, top));
            double value = measure.applyAsDouble(trial);
            if (value >= low && value <= high) {
                return Optional.of(new Result<>(trial, trial, true));
            }
        }
        return Optional.empty();
    }
}
