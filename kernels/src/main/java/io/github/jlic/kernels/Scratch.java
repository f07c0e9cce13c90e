package io.github.jlic.kernels;

import java.util.ArrayList;
import java.util.List;

/** Arrays that are borrowed from the current pool for one piece of work. */
final class Scratch implements AutoCloseable {
    private final Pool pool = Pool.current();
    private final List<float[]> borrowed = new ArrayList<>();

    /** An array of at least this length, with any content. */
    float[] take(int length) {
        float[] array = pool.take(length);
        borrowed.add(array);
        return array;
    }

    @Override
    public void close() {
        for (float[] array : borrowed) {
            pool.give(array);
        }
    }
}
