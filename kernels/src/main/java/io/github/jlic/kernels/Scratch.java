package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;

/** Memory that is borrowed from the current pool for one piece of work. */
final class Scratch implements AutoCloseable {
    private final Pool pool = Pool.current();
    private final List<float[]> borrowed = new ArrayList<>();
    private final List<Tensor> views = new ArrayList<>();

    /** An array of at least this length, with any content. */
    float[] take(int length) {
        float[] array = pool.take(length);
        borrowed.add(array);
        return array;
    }

    /** See {@link ArrayTensor#dense}. */
    ArrayTensor dense(Tensor x, int[] shape, int[] order) {
        ArrayTensor dense = ArrayTensor.from(x).dense(shape, order);
        views.add(dense);
        return dense;
    }

    /** Feature maps that are dense in the order batch, row, column, channel. */
    ArrayTensor interleaved(Tensor x) {
        return dense(x, x.shape(), Layout.interleaved());
    }

    @Override
    public void close() {
        views.forEach(Tensor::free);
        for (float[] array : borrowed) {
            pool.give(array);
        }
    }
}
