package io.github.jlic.cli;

import io.github.jlic.batch.Errors;
import io.github.jlic.batch.StatusLine;
import io.github.jlic.codec.image.AtomicFile;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** What follows Ctrl-C. There is one hook, as several would run at once, and one could discard what another saves. */
public final class Shutdown {
    private static final Duration TIME_TO_SAVE = Duration.ofSeconds(30);
    private static final Semaphore UNDELAYED = new Semaphore(1);

    private static volatile boolean requested;

    /** Holds the end of the program up until it is closed. */
    public interface Delay extends AutoCloseable {
        @Override
        void close();
    }

    private Shutdown() {}

    static void installHook() {
        Runtime.getRuntime().addShutdownHook(new Thread(Shutdown::awaitAndTidy));
    }

    /** For work that watches {@link #isRequested} and has something to save. */
    public static Delay delay() {
        UNDELAYED.acquireUninterruptibly();
        return UNDELAYED::release;
    }

    /** Whether the program is to end. */
    public static boolean isRequested() {
        return requested;
    }

    private static void awaitAndTidy() {
        requested = true;
        try {
            if (!UNDELAYED.tryAcquire(TIME_TO_SAVE.toSeconds(), TimeUnit.SECONDS)) {
                Errors.print("stopped without saving; what was saved before is whole");
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        AtomicFile.discardUnfinished();
        StatusLine.show("");
    }
}
