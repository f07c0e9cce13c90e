package io.github.jlic.cli;

import java.io.PrintStream;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar that shows only on a terminal, and leaves nothing behind. Thread-safe; one at a time. */
public final class Progress implements AutoCloseable {
    private static final int COLUMNS = 78;
    private static final int REFRESH_MILLISECONDS = 250;
    private static final Object SCREEN = new Object();

    private static String shown = "";

    private final @Nullable ProgressBar bar;
    private boolean closed;

    /** Starts a bar that is full after {@code total} steps. */
    public Progress(String task, long total) {
        bar = !onTerminal()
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

    /** Whether standard input and output are a terminal. */
    @SuppressWarnings("SystemConsoleNull") // Main selects the console that is null without one.
    public static boolean onTerminal() {
        return System.console() != null;
    }

    /** Prints a line without tearing the bar, if there is one. */
    public static void printAbove(PrintStream stream, String line) {
        synchronized (SCREEN) {
            String bar = shown;
            show("");
            stream.println(line);
            show(bar);
        }
    }

    /** Takes the bar of an interrupted run off the screen. */
    static void erase() {
        synchronized (SCREEN) {
            show("");
        }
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
        synchronized (SCREEN) {
            closed = true;
            show("");
        }
        if (bar != null) {
            bar.close();
        }
    }

    private void draw(String line) {
        synchronized (SCREEN) {
            if (!closed) {
                show(line);
            }
        }
    }

    private static void show(String line) {
        if (!line.equals(shown)) {
            System.out.print("\r" + line + " ".repeat(Math.max(0, shown.length() - line.length())) + "\r");
            System.out.flush();
            shown = line;
        }
    }
}
