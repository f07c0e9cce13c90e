package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Tensor;
import org.jspecify.annotations.Nullable;

/** The result of a convolution. It finishes each run of sums while that is in the cache. */
final class Output {
    final ArrayTensor tensor;
    private final int channels;
    private final boolean floor;
    private final boolean rectify;
    private final @Nullable ArrayTensor addend;

    Output(Extent extent, Filter.Sums sums, boolean rectify, @Nullable Tensor addend, Scratch scratch) {
        tensor = ArrayTensor.blank(extent);
        channels = extent.channels();
        floor = sums == Filter.Sums.FLOORED_SINGLE;
        this.rectify = rectify;
        this.addend = addend == null ? null : scratch.dense(addend, tensor.shape(), Layout.interleaved());
    }

    /** Takes the sums of some positions from {@code first} on, and overwrites them and as much of {@code spare}. */
    void write(float[] sums, int first, int positions, float[] spare) {
        int count = positions * channels;
        if (floor) {
            Loops.floor(sums, count);
        }
        if (rectify) {
            Loops.rectify(sums, count);
        }
        if (addend != null) {
            addend.get(first * channels, count, spare, 0);
            Loops.add(sums, spare, count);
        }
        tensor.put(first * channels, count, sums);
    }
}
