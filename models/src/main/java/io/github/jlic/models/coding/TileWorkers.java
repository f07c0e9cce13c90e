package io.github.jlic.models.coding;

import io.github.jlic.models.tensor.Torch;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Shares a number of cores among concurrent callers, and each caller's share among its tasks. */
final class TileWorkers {
    private static final ExecutorService HELPERS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "jlic-tile");
        thread.setDaemon(true);
        return thread;
    });

    private static final int POSITIONS_PER_THREAD = 128;

    private final int cores;
    private final AtomicInteger callers = new AtomicInteger();

    TileWorkers(int cores) {
        if (cores < 1) {
            throw new IllegalArgumentException("need at least one thread");
        }
        this.cores = cores;
    }

    /**
     * Starts tasks in order, so one may wait for an earlier one, and returns or throws only when none is running.
     *
     * @param tasks a concurrent queue, emptied as the work goes on so that finished tasks can be collected
     * @param parallelism how many can usefully run at once; spare cores go to the engine's own threads
     * @param positions the size of a task's latent, as threads only slow the engine down on a small one
     */
    void run(Queue<Runnable> tasks, int parallelism, int positions) {
        int share = Math.max(1, cores / callers.incrementAndGet());
        try {
            int workers = Math.max(1, Math.min(share, parallelism));
            AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
            int engineThreads = Math.max(1, Math.min(share / workers, positions / POSITIONS_PER_THREAD));
            Runnable worker = () -> work(tasks, engineThreads, failure);
            List<CompletableFuture<Void>> helpers = new ArrayList<>();
            for (int i = 1; i < workers; i++) {
                helpers.add(CompletableFuture.runAsync(worker, HELPERS));
            }
            worker.run();
            helpers.forEach(CompletableFuture::join);
            Throwable first = failure.get();
            if (first instanceof RuntimeException exception) {
                throw exception;
            }
            if (first instanceof Error error) {
                throw error;
            }
        } finally {
            callers.decrementAndGet();
        }
    }

    private static void work(Queue<Runnable> tasks, int engineThreads, AtomicReference<@Nullable Throwable> failure) {
        try {
            Torch.useThreads(engineThreads);
            for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
                task.run();
            }
        } catch (RuntimeException | Error e) {
            tasks.clear();
            failure.compareAndSet(null, e instanceof CompletionException ? e.getCause() : e);
        }
    }
}
