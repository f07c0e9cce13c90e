package io.github.jlic.entropy.trellis;

/** How the bits of a {@link Trellis}'s levels change with their scales: the gradient for whatever predicts those. */
public final class ScaleSlopes {
    /** The slopes of smaller levels are looked up rather than worked out. */
    private static final int COMMON_SIZES = 32;

    /** A slope is taken over this many scales to each side, which evens out the rounding of the tables. */
    private static final int REACH = 2;

    private final Trellis trellis;
    private final float[] common;

    /** Works out the common slopes. */
    public ScaleSlopes(Trellis trellis) {
        this.trellis = trellis;
        common = new float[trellis.scaleCount() * COMMON_SIZES];
        for (int i = 0; i < common.length; i++) {
            common[i] = slope(i % COMMON_SIZES, i / COMMON_SIZES);
        }
    }

    /** How much a level's bits rise from one scale to the next, on average over the states that it can occur in. */
    public float of(int level, int scale) {
        int size = Math.abs(level);
        return size < COMMON_SIZES ? common[scale * COMMON_SIZES + size] : slope(size, scale);
    }

    private float slope(int size, int scale) {
        boolean odd = size % 2 == 1 || (size == 0 && trellis.steers(scale));
        int low = Math.max(scale - REACH, odd ? trellis.firstSteering() : 0);
        int high = Math.min(scale + REACH, trellis.scaleCount() - 1);
        return high > low
                ? (float) (Math.log(chance(size, low, odd) / chance(size, high, odd)) / Math.log(2)) / (high - low)
                : 0;
    }

    /** Zero is in both quantisers, and any other level in one. */
    private double chance(int size, int scale, boolean odd) {
        double chance = Math.pow(2, -trellis.bits(scale, odd ? 1 : 0, (size + 1) / 2));
        return size == 0 && odd ? chance + chance(0, scale, false) : chance;
    }
}
