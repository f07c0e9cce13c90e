package io.github.jlic.codec.format;

import io.github.jlic.codec.image.PictureLayout;

/**
 * Which samples a model sees as black and as white, and whether it sees them through sRGB's curve.
 *
 * @param linearLight whether the samples are proportional to light
 */
public record SampleMapping(int low, int high, boolean linearLight) {
    /** The least distance from low to high, so that a level of the model is never less than a sample. */
    public static final int MIN_RANGE = 255;

    /** The steepest slope of the curve from sRGB to light. */
    private static final double STEEPEST = 2.28;

    /** The model sees the samples as they are. */
    public static SampleMapping plain(PictureLayout layout) {
        return new SampleMapping(0, layout.maxSample(), false);
    }

    /** Whether this is {@link #plain}. */
    public boolean isPlain(PictureLayout layout) {
        return equals(plain(layout));
    }

    /** The samples in one 255th of the range, by which errors are measured. */
    public double samplesPerLevel() {
        return (high - low) / 255.0;
    }

    /** The most samples by which decoders may differ. */
    public int tolerance() {
        return (int) Math.ceil(samplesPerLevel() * (linearLight && high > MIN_RANGE ? STEEPEST : 1));
    }

    /** What a model sees of a sample, from 0 to 255. */
    public float toLevel(float sample) {
        double share = (sample - low) / (high - low);
        if (linearLight) {
            share = share <= 0.0031308 ? 12.92 * share : 1.055 * Math.pow(share, 1 / 2.4) - 0.055;
        }
        return (float) (255 * share);
    }

    /** The sample for a model's level, neither rounded nor clamped. */
    public float toSample(float level) {
        float share = level * (1 / 255f);
        if (linearLight) {
            share = share <= 0.04045f ? share / 12.92f : (float) Math.pow((share + 0.055) / 1.055, 2.4);
        }
        return low + share * (high - low);
    }
}
