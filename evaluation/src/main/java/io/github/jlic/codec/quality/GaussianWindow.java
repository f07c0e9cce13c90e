package io.github.jlic.codec.quality;

import java.util.Arrays;

/**
 * An 11x11 Gaussian filter (sigma 1.5, no padding) over a stream of interleaved RGB rows.
 *
 * <p>The JIT vectorises only short loops that use one index for all their arrays. So the filter takes two taps a
 * loop, and copies a row to shift it.
 */
final class GaussianWindow {
    static final int SIZE = 11;
    private static final int RADIUS = SIZE / 2;
    private static final float[] TAPS = taps();

    private final float[][] recent;
    private final float[] left;
    private final float[] right;
    private final float[] filtered;
    private int rows;

    GaussianWindow(int width) {
        int length = 3 * (width - SIZE + 1);
        recent = new float[SIZE][length];
        left = new float[length];
        right = new float[length];
        filtered = new float[length];
    }

    void add(float[] row) {
        float[] across = recent[rows++ % SIZE];
        Arrays.fill(across, 0);
        for (int tap = 0; tap <= RADIUS; tap++) {
            System.arraycopy(row, 3 * tap, left, 0, left.length);
            System.arraycopy(row, 3 * (SIZE - 1 - tap), right, 0, right.length);
            accumulate(TAPS[tap], left, right, across);
        }
        if (isFull()) {
            Arrays.fill(filtered, 0);
            for (int tap = 0; tap <= RADIUS; tap++) {
                accumulate(TAPS[tap], recent[(rows + tap) % SIZE], recent[(rows - 1 - tap) % SIZE], filtered);
            }
        }
    }

    boolean isFull() {
        return rows >= SIZE;
    }

    /** The filter over the last 11 rows, once it is full. */
    float[] row() {
        return filtered;
    }

    private static void accumulate(float weight, float[] a, float[] b, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] += weight * (a[i] + b[i]);
        }
    }

    /** From the edge to the middle. The middle tap pairs with itself, so it has half its weight. */
    private static float[] taps() {
        double[] bell = new double[RADIUS + 1];
        Arrays.setAll(bell, tap -> Math.exp(-Math.pow(tap - RADIUS, 2) / (2 * 1.5 * 1.5)));
        bell[RADIUS] /= 2;
        double total = 2 * Arrays.stream(bell).sum();
        float[] taps = new float[bell.length];
        for (int tap = 0; tap < taps.length; tap++) {
            taps[tap] = (float) (bell[tap] / total);
        }
        return taps;
    }
}
