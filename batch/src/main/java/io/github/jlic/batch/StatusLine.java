package io.github.jlic.batch;

import java.io.PrintStream;

/** The last line of a terminal, which is redrawn in place. Thread-safe. */
public final class StatusLine {
    private static String shown = "";

    private StatusLine() {}

    /** Replaces the line on standard output. An empty one erases it. */
    public static synchronized void show(String line) {
        if (!line.equals(shown)) {
            System.out.print("\r" + line + " ".repeat(Math.max(0, shown.length() - line.length())) + "\r");
            System.out.flush();
            shown = line;
        }
    }

    /** Prints a line that stays, without tearing this one. */
    public static synchronized void printAbove(PrintStream stream, String line) {
        String status = shown;
        show("");
        stream.println(line);
        show(status);
    }
}
