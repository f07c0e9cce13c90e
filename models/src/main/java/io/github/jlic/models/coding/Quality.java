package io.github.jlic.models.coding;

/** The scale of qualities. */
public final class Quality {
    private Quality() {}

    /** The quantiser step, in 8-bit levels: 150 at quality 0, and halved for every 25 more. */
    public static double step(double quality) {
        return 150 * StrictMath.pow(2, -quality / 25);
    }
}
