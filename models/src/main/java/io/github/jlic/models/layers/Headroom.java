package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;

/** Tells from the largest input of each channel whether every sum of an {@link IntegerKernel} fits 32-bit floats. */
final class Headroom {
    /** The bound is itself rounded. */
    private static final float SAFE = 0.99f;

    private final float[] shares;
    private final int outputs;
    private final int groups;
    private final float largestSum;

    /** Takes, for each output and each of its input channels, the share of the output's room that an input of 1 uses. */
    Headroom(float[] shares, int outputs, int groups) {
        this.shares = shares;
        this.outputs = outputs;
        this.groups = groups;
        float[] ones = new float[shares.length / outputs * groups];
        Arrays.fill(ones, 1);
        largestSum = fullness(ones);
    }

    boolean holds(Tensor x) {
        float[] sizes = Scope.call(() -> Operation.LARGEST_BY_CHANNEL.of(x).toArray());
        float largest = 0;
        for (float size : sizes) {
            largest = Math.max(largest, size);
        }
        return largest * largestSum <= SAFE || fullness(sizes) <= SAFE;
    }

    private float fullness(float[] sizes) {
        int inputs = sizes.length / groups;
        float fullest = 0;
        for (int output = 0; output < outputs; output++) {
            int first = output / (outputs / groups) * inputs;
            float sum = 0;
            for (int i = 0; i < inputs; i++) {
                sum += shares[output * inputs + i] * sizes[first + i];
            }
            fullest = Math.max(fullest, sum);
        }
        return fullest;
    }
}
