package io.github.jlic.codec;

import io.github.jlic.models.coding.Settings;
import java.util.function.DoubleConsumer;

/**
 * How to encode. Start from a factory, as in {@code EncodeOptions.quality(80).withEffort(5)}.
 *
 * @param effort from 0, one pass through the network, to {@link #MAX_EFFORT}, the longest search for a better file
 * @param progress is told the share of the work that is done, rising to 1, from any thread but one at a time
 */
public record EncodeOptions(Target target, Tune tune, int effort, DoubleConsumer progress) {
    /** The highest effort. */
    public static final int MAX_EFFORT = Settings.MAX_EFFORT;

    /** Quality 60, or the one rate of a fixed-rate model, at effort 0. */
    public static final EncodeOptions DEFAULT = of(new Target.Default());

    /** Checks the range of the effort. */
    public EncodeOptions {
        if (effort < 0 || effort > MAX_EFFORT) {
            throw new IllegalArgumentException("the effort must be from 0 to " + MAX_EFFORT + ", not " + effort);
        }
    }

    /** A target at effort 0, tuned for the eye unless it is a PSNR. */
    public static EncodeOptions of(Target target) {
        return new EncodeOptions(target, target instanceof Target.Psnr ? Tune.PSNR : Tune.LOOK, 0, _ -> {});
    }

    /** See {@link Target.Quality}. */
    public static EncodeOptions quality(double quality) {
        return of(new Target.Quality(quality));
    }

    /** Quality 100: every sample comes back as it was. Needs no model. */
    public static EncodeOptions lossless() {
        return quality(100);
    }

    /** See {@link Target.Size}. */
    public static EncodeOptions size(long bytes) {
        return of(new Target.Size(bytes));
    }

    /** See {@link Target.BitsPerPixel}. */
    public static EncodeOptions bitsPerPixel(double bitsPerPixel) {
        return of(new Target.BitsPerPixel(bitsPerPixel));
    }

    /** See {@link Target.Psnr}. */
    public static EncodeOptions psnr(double decibels) {
        return of(new Target.Psnr(decibels));
    }

    /** See {@link Target.Score}. */
    public static EncodeOptions score(double ssimulacra2) {
        return of(new Target.Score(ssimulacra2));
    }

    /** The same with another tune. */
    public EncodeOptions withTune(Tune tune) {
        return new EncodeOptions(target, tune, effort, progress);
    }

    /** The same with another effort. */
    public EncodeOptions withEffort(int effort) {
        return new EncodeOptions(target, tune, effort, progress);
    }

    /** The same with a listener for progress. */
    public EncodeOptions withProgress(DoubleConsumer progress) {
        return new EncodeOptions(target, tune, effort, progress);
    }

    /** Whether the quality is 100, so that no model will be needed. */
    public boolean isLossless() {
        return target instanceof Target.Quality(double quality) && quality == 100;
    }
}
