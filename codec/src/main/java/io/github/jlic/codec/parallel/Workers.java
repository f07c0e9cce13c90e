package io.github.jlic.codec.parallel;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** Threads for independent pieces of work, shared by all callers. They end when idle, so there is nothing to close. */
public final class Workers {
    private final ThreadPoolExecutor pool;

    /** Up to {@code threads} threads. */
    public Workers(int threads) {
        pool = new ThreadPoolExecutor(threads, threads, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
            Thread thread = new Thread(task, "jlic-worker");
            thread.setDaemon(true);
            return thread;
        });
        pool.allowCoreThreadTimeOut(true);
    }

    /**
     * The results in the order of the items. A failure drops the work not yet begun, and is thrown as it is once the
     * rest has ended.
     */
    public <T, R> List<R> map(List<T> items, Function<T, R> work) {
        if (items.size() == 1 || pool.getMaximumPoolSize() == 1) {
            return items.stream().map(work).toList();
        }
        CompletableFuture<Void> failure = new CompletableFuture<>();
        List<CompletableFuture<R>> results = items.stream()
                .map(item -> CompletableFuture.supplyAsync(() -> attempt(item, work, failure), pool))
                .toList();
        try {
            CompletableFuture.allOf(results.toArray(CompletableFuture<?>[]::new))
                    .join();
            return results.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static <T, R> R attempt(T item, Function<T, R> work, CompletableFuture<Void> failure) {
        try {
            // Throws the first failure again.
            failure.getNow(null);
            return work.apply(item);
        } catch (RuntimeException | Error e) {
            failure.completeExceptionally(e);
            throw e;
        }
    }

    /** As {@link #map}, for work without a result. */
    public <T> void forEach(List<T> items, Consumer<T> work) {
        map(items, item -> {
            work.accept(item);
            return item;
        });
    }
}
