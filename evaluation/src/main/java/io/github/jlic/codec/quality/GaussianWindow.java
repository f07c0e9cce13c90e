package io.github.jlic.codec.quality;

import java.util.Arrays;
import java.util.List;

/**
 * A symmetric, separable filter without padding, over a stream of rows.
 *
 * <p>The JIT vectorises only short loops that use one index for all their arrays. So the filter takes two taps a
 * loop, and copies a row to shift it.
 */
final class GaussianWindow {
    /** From the edge to the middle. The middle tap pairs with itself, so it has half its weight. */
    private final float[] taps;

    private final int size;
    private final int channels;
    private final float[][] recent;
    private final float[] left;
    private final float[] right;
    private final float[] filtered;
    private int rows;

    /**
     * @param bell the taps from the middle outwards, at any scale
     * @param channels how many are interleaved in a row
     */
    GaussianWindow(List<Double> bell, int channels, int width) {
        this.channels = channels;
        size = 2 * bell.size() - 1;
        double total = 2 * bell.stream().mapToDouble(Double::doubleValue).sum() - bell.getFirst();
        taps = new float[bell.size()];
        for (int tap = 0; tap < taps.length; tap++) {
            taps[tap] = (float) (bell.reversed().get(tap) / total);
        }
        taps[taps.length - 1] /= 2;
        int length = channels * (width - size + 1);
        recent = new float[size][length];
        left = new float[length];
        right = new float[length];
        filtered = new float[length];
    }

    void add(float[] row) {
        float[] across = recent[rows++ % size];
        Arrays.fill(across, 0);
        for (int tap = 0; tap < taps.length; tap++) {
            System.arraycopy(row, channels * tap, left, 0, left.length);
            System.arraycopy(row, channels * (size - 1 - tap), right, 0, right.length);
            accumulate(taps[tap], left, right, across);
        }
        if (isFull()) {
            Arrays.fill(filtered, 0);
            for (int tap = 0; tap < taps.length; tap++) {
                accumulate(taps[tap], recent[(rows + tap) % size], recent[(rows - 1 - tap) % size], filtered);
            }
        }
    }

    boolean isFull() {
        return rows >= size;
    }

    /** The filter over the last rows, once it is full. */
    float[] row() {
        return filtered;
    }

    private static void accumulate(float weight, float[] a, float[] b, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] += weight * (a[i] + b[i]);
        }
    }
}
