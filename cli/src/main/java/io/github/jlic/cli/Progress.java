package io.github.jlic.cli;

import io.github.jlic.batch.StatusLine;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar that shows only on a terminal, and leaves nothing behind. Thread-safe; one at a time. */
public final class Progress implements AutoCloseable {
    private static final int COLUMNS = 78;
    private static final int REFRESH_MILLISECONDS = 250;

    private final @Nullable ProgressBar bar;
    private boolean closed;

    /** Starts a bar that is full after {@code total} steps. */
    public Progress(String task, long total) {
        bar = !Terminal.isStandardOutput()
                ? null
                : new ProgressBarBuilder()
                        .setTaskName(task)
                        .setInitialMax(total)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setUpdateIntervalMillis(REFRESH_MILLISECONDS)
                        .continuousUpdate()
                        .setConsumer(new DelegatingProgressBarConsumer(this::draw, COLUMNS))
                        .build();
    }

    /** Counts one step. */
    public void step() {
        if (bar != null) {
            bar.step();
        }
    }

    /** Sets the count of steps done. */
    public void stepTo(long done) {
        if (bar != null) {
            bar.stepTo(done);
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            draw("");
            closed = true;
        }
        if (bar != null) {
            bar.close();
        }
    }

    private synchronized void draw(String line) {
        if (!closed) {
            StatusLine.show(line);
        }
    }
}
