package io.github.jlic.kernels;

import io.github.jlic.parallel.Workers;
import java.util.stream.IntStream;

/** Shares a range of rows or positions among the cores that the running task may use. */
final class Bands {
    /** Fewer products take less time than waking a thread saves. */
    private static final long LEAST_PRODUCTS = 10_000_000;

    @FunctionalInterface
    interface Work {
        void run(int from, int to, Scratch scratch);
    }

    private Bands() {}

    static void run(int length, long productsEach, Work work) {
        int count = Math.clamp(
                length * productsEach / LEAST_PRODUCTS,
                1,
                Math.min(length, Workers.coresPerTask().orElse(1)));
        if (count == 1) {
            run(0, length, work);
            return;
        }
        new Workers(count)
                .forEach(
                        IntStream.range(0, count).boxed().toList(),
                        band -> Pool.around(() -> {
                            run(band * length / count, (band + 1) * length / count, work);
                            return band;
                        }));
    }

    private static void run(int from, int to, Work work) {
        try (Scratch scratch = new Scratch()) {
            work.run(from, to, scratch);
        }
    }
}
