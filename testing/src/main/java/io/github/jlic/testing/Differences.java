package io.github.jlic.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

/** Compares large arrays. AssertJ's comparison within an offset takes quadratic time. */
public final class Differences {
    private Differences() {}

    /** The largest absolute difference between arrays of one length; NaN if either holds one. */
    public static float largest(float[] a, float[] b) {
        assertEquals(a.length, b.length, "lengths");
        float largest = 0;
        for (int i = 0; i < a.length; i++) {
            largest = Math.max(largest, Math.abs(a[i] - b[i]));
        }
        return largest;
    }
}
