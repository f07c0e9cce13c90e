package io.github.jlic.parallel;

import java.util.List;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shares a number of cores among concurrent callers, and each caller's share among its tasks. Tasks run on jlic's own threads,
 * which leaves the settings of an application's threads alone. They end when idle, so there is nothing to close.
 *
 * <p>Tasks start in order, so one may wait for an earlier one. A failure or a {@link Cancellation} drops those not yet
 * begun, and is thrown as it is once the rest have ended.
 */
public final class Workers {
    /** Work without a result. */
    @FunctionalInterface
    public interface Task<E extends Exception> {
        void run() throws E;
    }

    /** Work on an item. */
    @FunctionalInterface
    public interface Action<T, E extends Exception> {
        void accept(T item) throws E;
    }

    /** Work on an item, with a result. */
    @FunctionalInterface
    public interface Mapping<T, R, E extends Exception> {
        R apply(T item) throws E;
    }

    private static final ScopedValue<Integer> CORES_PER_TASK = ScopedValue.newInstance();

    /** They inherit nothing, so that an idle one holds no application's class loader. */
    private static final Executor HELPERS = Executors.newCachedThreadPool(task -> {
        Thread thread = Thread.ofPlatform()
                .name("jlic-worker")
                .daemon()
                .inheritInheritableThreadLocals(false)
                .unstarted(task);
        thread.setContextClassLoader(Workers.class.getClassLoader());
        return thread;
    });

    private final int cores;
    private final AtomicInteger callers = new AtomicInteger();

    /** Up to {@code cores} threads. */
    public Workers(int cores) {
        if (cores < 1) {
            throw new IllegalArgumentException("need at least one thread, not " + cores);
        }
        this.cores = cores;
    }

    /** Starts work that nobody waits for to its end, such as loading ahead of need. */
    public static void inBackground(Runnable work) {
        HELPERS.execute(work);
    }

    /** How many cores the running task may use by itself, which is more than one where there are fewer tasks than cores. */
    public static OptionalInt coresPerTask() {
        return CORES_PER_TASK.isBound() ? OptionalInt.of(CORES_PER_TASK.get()) : OptionalInt.empty();
    }

    /** Runs one task, with all of the caller's share. */
    public <R, E extends Exception> R call(ScopedValue.CallableOp<R, E> task) throws E {
        return map(List.of(task), ScopedValue.CallableOp::call).getFirst();
    }

    /** The results in the order of the items. */
    public <T, R, E extends Exception> List<R> map(List<T> items, Mapping<T, R, E> work) throws E {
        var results = new AtomicReferenceArray<R>(items.size());
        var tasks = new ConcurrentLinkedQueue<Task<E>>();
        IntStream.range(0, items.size()).forEach(i -> tasks.add(() -> results.set(i, work.apply(items.get(i)))));
        drain(tasks, items.size(), cores);
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    /** As {@link #map}, for work without a result. */
    public <T, E extends Exception> void forEach(List<T> items, Action<T, E> work) throws E {
        map(items, item -> {
            work.accept(item);
            return item;
        });
    }

    /**
     * Runs the tasks of a concurrent queue, and empties it as it goes, so that what finished ones hold can be collected.
     *
     * @param parallelism how many can usefully run at once
     * @param usefulCores how many cores one of them can use
     */
    public <E extends Exception> void drain(Queue<Task<E>> tasks, int parallelism, int usefulCores) throws E {
        int share = Math.max(1, cores / callers.incrementAndGet());
        try {
            int threads = Math.clamp(parallelism, 1, share);
            var failure = new AtomicReference<@Nullable Throwable>();
            var interrupted = new AtomicBoolean(Thread.currentThread().isInterrupted());
            var context = Cancellation.including(interrupted::get)
                    .where(CORES_PER_TASK, Math.clamp(usefulCores, 1, share / threads));
            var running = new CountDownLatch(threads);
            Runnable worker = () -> {
                context.run(() -> work(tasks, failure));
                running.countDown();
            };
            for (int i = 1; i < threads; i++) {
                HELPERS.execute(worker);
            }
            Executor last = CORES_PER_TASK.isBound() ? Runnable::run : HELPERS;
            last.execute(worker);
            await(running, interrupted);
            Workers.<E>rethrow(failure.get());
        } finally {
            callers.decrementAndGet();
        }
    }

    private static void await(CountDownLatch running, AtomicBoolean interrupted) {
        while (running.getCount() > 0) {
            try {
                running.await();
            } catch (InterruptedException _) {
                interrupted.set(true);
            }
        }
        if (interrupted.get()) {
            Thread.currentThread().interrupt();
        }
    }

    private static <E extends Exception> void work(Queue<Task<E>> tasks, AtomicReference<@Nullable Throwable> failure) {
        try {
            // A task that was taken always runs, as a later one may be waiting for it.
            while (!tasks.isEmpty()) {
                Cancellation.check();
                Task<E> task = tasks.poll();
                if (task != null) {
                    task.run();
                }
            }
        } catch (Exception | Error e) {
            tasks.clear();
            failure.compareAndSet(null, e);
        }
    }

    @SuppressWarnings("unchecked") // a task throws no other checked exception
    private static <E extends Exception> void rethrow(@Nullable Throwable failure) throws E {
        switch (failure) {
            case null -> {}
            case Error error -> throw error;
            default -> throw (E) failure;
        }
    }
}
