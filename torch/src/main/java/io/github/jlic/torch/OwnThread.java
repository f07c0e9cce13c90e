package io.github.jlic.torch;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs work on a new thread, which has no PyTorch settings yet and whose class loader sees the engine's jars. */
final class OwnThread {
    private OwnThread() {}

    /** Waits for the result, even if interrupted. A failure is the cause of a {@link CompletionException}. */
    static <T> T call(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> {
                    Thread thread =
                            Thread.ofPlatform().name("jlic-engine").daemon().unstarted(task);
                    thread.setContextClassLoader(OwnThread.class.getClassLoader());
                    thread.start();
                })
                .join();
    }
}
