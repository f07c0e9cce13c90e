package io.github.jlic.codec.correction;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;

/** What rounding took from each sample of a model's picture. With it, detail is added before the one rounding. */
public record Fractions(Picture parts) {
    private static final int ZERO = 128;
    private static final float PER_SAMPLE = 254;

    /** For a picture of this layout. */
    public static Fractions beside(PictureLayout layout) {
        return new Fractions(
                Picture.blank(new PictureLayout(layout.width(), layout.height(), layout.grey(), false, 8)));
    }

    /** What to store for a fraction, of which half a sample each way is kept. */
    public static int pack(float fraction) {
        return Math.max(1, Math.min((int) (fraction * PER_SAMPLE + (ZERO + 0.5f)), 2 * ZERO - 1));
    }

    static float unpack(int stored) {
        return (stored - ZERO) / PER_SAMPLE;
    }
}
