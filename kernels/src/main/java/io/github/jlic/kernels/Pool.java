package io.github.jlic.kernels;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Memory that is used again, which keeps it in the caches and spares the collector. A thread has a pool to itself while
 * it works, and the collector may take idle ones.
 */
final class Pool {
    private static final ScopedValue<Pool> CURRENT = ScopedValue.newInstance();
    private static final Deque<SoftReference<Pool>> IDLE = new ConcurrentLinkedDeque<>();

    /** Arrays for scratch work, by the number of bits in their length. */
    private final List<Deque<float[]>> spare = new ArrayList<>();

    final Slab slab = new Slab();

    private Pool() {
        for (int bits = 0; bits < Integer.SIZE; bits++) {
            spare.add(new ArrayDeque<>(0));
        }
    }

    /** Runs {@code work} with a current pool. */
    static <T extends @Nullable Object> T around(Supplier<T> work) {
        if (CURRENT.isBound()) {
            return work.get();
        }
        SoftReference<Pool> idle = IDLE.poll();
        Pool kept = idle == null ? null : idle.get();
        Pool pool = kept == null ? new Pool() : kept;
        try {
            return ScopedValue.where(CURRENT, pool).call(work::get);
        } finally {
            IDLE.push(new SoftReference<>(pool));
        }
    }

    static Pool current() {
        return CURRENT.get();
    }

    /** An array of at least this length, with any content. */
    float[] take(int length) {
        // One that is too short is dropped, so the arrays grow to fit the work.
        float[] array = spare.get(bits(length)).poll();
        return array != null && array.length >= length ? array : new float[length];
    }

    void give(float[] array) {
        spare.get(bits(array.length)).push(array);
    }

    private static int bits(int length) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(length);
    }
}
