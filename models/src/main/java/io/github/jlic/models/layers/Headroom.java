package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.parallel.Lazy;
import java.util.function.Supplier;

/** Tells from the largest input of each channel whether every sum of an {@link IntegerKernel} fits 32-bit floats. */
final class Headroom {
    /** The bound is itself rounded. */
    private static final float SAFE = 0.99f;

    private final Lazy<float[][]> shares;
    private final int groups;
    private final float largestSum;
    private final float largestSquaredSum;

    /** Takes, for each input channel of a group and each output, the share of the output's room that an input of 1 uses. It keeps them only if the quick bounds fail. */
    Headroom(Supplier<float[][]> shares, int groups) {
        this.shares = new Lazy<>(shares);
        float[][] rows = shares.get();
        this.groups = groups;
        float[] sums = new float[rows[0].length];
        float[] squares = new float[sums.length];
        for (float[] row : rows) {
            add(row, 1, sums);
            addSquares(row, squares);
        }
        largestSum = largest(sums);
        largestSquaredSum = largest(squares);
    }

    boolean holds(Tensor x) {
        float[] sizes = Scope.call(() -> Operation.LARGEST_BY_CHANNEL.of(x).toArray());
        float squares = 0;
        for (float size : sizes) {
            squares += size * size;
        }
        // Two quick bounds on the fullness come first, the second by Cauchy and Schwarz.
        return largest(sizes) * largestSum <= SAFE
                || squares * largestSquaredSum <= SAFE * SAFE
                || fullness(shares.get(), sizes) <= SAFE;
    }

    private float fullness(float[][] shares, float[] sizes) {
        float[] sums = new float[shares[0].length];
        for (int input = 0; input < shares.length; input++) {
            if (groups == 1) {
                add(shares[input], sizes[input], sums);
            } else {
                for (int output = 0; output < sums.length; output++) {
                    sums[output] +=
                            shares[input][output] * sizes[output / (sums.length / groups) * shares.length + input];
                }
            }
        }
        return largest(sums);
    }

    private static void add(float[] values, float factor, float[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += values[i] * factor;
        }
    }

    private static void addSquares(float[] values, float[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += values[i] * values[i];
        }
    }

    private static float largest(float[] values) {
        float largest = 0;
        for (float value : values) {
            largest = Math.max(largest, value);
        }
        return largest;
    }
}
