package io.github.jlic.batch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Turns failures into one line each. With JLIC_DEBUG set in the environment, the stack trace follows. */
public final class Errors {
    /** The exit status after a failure. */
    public static final int FAILED = 1;

    private Errors() {}

    /** Prints a failure and returns the exit status. */
    public static int report(Throwable failure) {
        print(describe(failure));
        return trace(failure);
    }

    /** Prints a failure that concerns one input, and returns the exit status. */
    public static int report(String input, Throwable failure) {
        String description = describe(failure);
        print(failure instanceof FileSystemException ? description : input + ": " + description);
        return trace(failure);
    }

    /** Prints a line on standard error, above the progress bar if there is one. */
    public static void print(String message) {
        StatusLine.printAbove(System.err, "jlic: " + printable(message));
    }

    /** File names and messages may hold line breaks and terminal escapes. */
    public static String printable(String text) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            line.append(Character.isISOControl(text.charAt(i)) ? '?' : text.charAt(i));
        }
        return line.toString();
    }

    /** The cause of a failure in a user's words. */
    public static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        boolean wrapper = failure instanceof UncheckedIOException
                || failure instanceof ExecutionException
                || failure instanceof CompletionException;
        if (cause != null && (wrapper || cause instanceof OutOfMemoryError)) {
            return describe(cause);
        } else if (failure instanceof OutOfMemoryError) {
            return "out of memory with a Java heap of " + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MiB; raise it with -Xmx in JDK_JAVA_OPTIONS, or use fewer --threads";
        } else if (failure instanceof FileSystemException file) {
            return file.getFile() + ": " + reason(file);
        } else if (failure instanceof InvalidPathException path) {
            return "the name " + path.getInput() + " cannot be used in this locale; set LC_ALL=C.UTF-8";
        }
        String message = failure.getMessage();
        boolean worded = failure instanceof IOException || failure instanceof IllegalArgumentException;
        return worded && message != null ? message : "internal error: " + failure;
    }

    private static String reason(FileSystemException failure) {
        String given = failure.getReason();
        if (given != null) {
            return given;
        } else if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (failure instanceof FileAlreadyExistsException) {
            return "exists already; --force replaces it";
        } else if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof NotDirectoryException) {
            return "not a folder";
        }
        return failure instanceof FileSystemLoopException ? "links to a folder that holds it" : "cannot be used";
    }

    private static int trace(Throwable failure) {
        if (System.getenv("JLIC_DEBUG") != null) {
            failure.printStackTrace();
        }
        return FAILED;
    }
}
