package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Backend;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A view of an array on the heap. */
final class ArrayTensor extends Tensor {
    private static final JavaBackend BACKEND = new JavaBackend();
    private static final ScopedValue<Boolean> BUILDING = ScopedValue.newInstance();

    /** An array goes back to its pool with the last of its views. */
    private record Loan(Pool pool, AtomicInteger views) {}

    final float[] array;
    final Layout layout;
    private @Nullable Loan loan;

    private ArrayTensor(float[] array, Layout layout, @Nullable Loan loan) {
        this.array = array;
        this.layout = layout;
        this.loan = loan;
    }

    /** Leaves the tensors that {@code work} makes to the collector, so that only those which it keeps take up room. */
    static <T> T building(Supplier<T> work) {
        return ScopedValue.where(BUILDING, true).call(work::get);
    }

    /** A dense tensor with any content. */
    static ArrayTensor blank(int[] shape, int[] order) {
        Layout layout = Layout.dense(shape, order);
        if (BUILDING.isBound()) {
            return new ArrayTensor(new float[layout.count()], layout, null);
        }
        Pool pool = Pool.current();
        return Scope.adopt(new ArrayTensor(pool.take(layout.count()), layout, new Loan(pool, new AtomicInteger(1))));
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
        Loan shared = loan;
        if (shared == null) {
            return new ArrayTensor(array, other, null);
        }
        shared.views.incrementAndGet();
        return Scope.adopt(new ArrayTensor(array, other, shared));
    }

    /** An array with the values in a dense layout, to which they are broadcast. It is not to be changed. */
    float[] valuesIn(Layout dense, IntFunction<float[]> room) {
        Layout own = layout.broadcast(dense.shape());
        if (own.matches(dense)) {
            return array;
        }
        float[] copy = room.apply(dense.count());
        Copy.all(array, own, copy, dense);
        return copy;
    }

    /** The same for feature maps, in the order batch, row, column, channel. */
    float[] interleaved(Scratch scratch) {
        return valuesIn(Layout.dense(layout.shape(), Layout.interleaved()), scratch::take);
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
        Loan ended = loan;
        loan = null;
        if (ended != null && ended.views.decrementAndGet() == 0) {
            ended.pool.give(array);
        }
    }
}
