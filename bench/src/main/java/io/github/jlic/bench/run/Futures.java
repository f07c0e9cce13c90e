package io.github.jlic.bench.run;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Waits for workers. */
final class Futures {
    private Futures() {}

    /** The value, or whatever the task threw. */
    static <T> T await(Future<T> future) throws IOException {
        try {
            return future.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the benchmark was interrupted");
        } catch (ExecutionException e) {
            throw ExceptionUtils.asRuntimeException(e.getCause());
        }
    }
}
