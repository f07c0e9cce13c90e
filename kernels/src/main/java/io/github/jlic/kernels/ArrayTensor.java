package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Backend;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.nio.FloatBuffer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A view of an array on the heap. */
final class ArrayTensor extends Tensor {
    private static final JavaBackend BACKEND = new JavaBackend();
    private static final ScopedValue<Boolean> BUILDING = ScopedValue.newInstance();

    final float[] array;
    final Layout layout;
    private Slab.@Nullable Block block;

    private ArrayTensor(float[] array, Layout layout, Slab.@Nullable Block block) {
        this.array = array;
        this.layout = layout;
        this.block = block;
    }

    /** Leaves the tensors that {@code work} makes to the collector, so that only those which it keeps take up room. */
    static <T> T building(Supplier<T> work) {
        return ScopedValue.where(BUILDING, true).call(work::get);
    }

    /** A dense tensor with any content. */
    static ArrayTensor blank(int[] shape, int[] order) {
        int count = Tensor.count(shape);
        if (BUILDING.isBound()) {
            return new ArrayTensor(new float[count], Layout.dense(shape, order, 0), null);
        }
        Slab.Block block = Pool.current().slab.take(count);
        return Scope.adopt(new ArrayTensor(block.array, Layout.dense(shape, order, block.offset), block));
    }

    /** Interleaved feature maps with any content. */
    static ArrayTensor blank(Extent extent) {
        return blank(
                new int[] {extent.batch(), extent.channels(), extent.height(), extent.width()}, Layout.interleaved());
    }

    static ArrayTensor from(Tensor tensor) {
        return (ArrayTensor) tensor;
    }

    ArrayTensor view(Layout other) {
        Slab.Block shared = block;
        if (shared == null) {
            return new ArrayTensor(array, other, null);
        }
        shared.retain();
        return Scope.adopt(new ArrayTensor(array, other, shared));
    }

    /** The values, broadcast to a shape and without gaps: a view if they lie so, and else a copy. */
    ArrayTensor dense(int[] shape, int[] order) {
        Layout wide = layout.broadcast(shape);
        if (wide.isDense(order)) {
            return view(wide);
        }
        ArrayTensor copy = blank(shape, order);
        Copy.all(array, wide, copy.array, copy.layout);
        return copy;
    }

    /** Copies a run of a dense tensor, whose values count in the order of memory. */
    void get(int first, int count, float[] target, int to) {
        System.arraycopy(array, layout.offset() + first, target, to, count);
    }

    /** The reverse of {@link #get}, from the start of {@code source}. */
    void put(int first, int count, float[] source) {
        System.arraycopy(source, 0, array, layout.offset() + first, count);
    }

    /** All of a dense tensor. */
    FloatBuffer buffer() {
        return FloatBuffer.wrap(array, layout.offset(), layout.count()).slice();
    }

    @Override
    public Backend backend() {
        return BACKEND;
    }

    @Override
    public int[] shape() {
        return layout.shape().clone();
    }

    @Override
    public void free() {
        if (block != null) {
            block.release();
            block = null;
        }
    }
}
