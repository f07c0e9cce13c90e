package io.github.jlic.batch;

import static java.util.Objects.requireNonNullElse;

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

    /** Whether the heap was too small. */
    public static boolean isOutOfMemory(Throwable failure) {
        return failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError;
    }

    /** The cause of a failure in a user's words. */
    public static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        String message = failure.getMessage();
        return switch (failure) {
            case Throwable _
            when isOutOfMemory(failure) ->
                "out of memory with a Java heap of " + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB; raise it with -Xmx in JDK_JAVA_OPTIONS, or use fewer --threads";
            case UncheckedIOException _, ExecutionException _, CompletionException _
            when cause != null -> describe(cause);
            case FileSystemException file -> file.getFile() + ": " + requireNonNullElse(file.getReason(), reason(file));
            case InvalidPathException path ->
                "the name " + path.getInput() + " cannot be used in this locale; set LC_ALL=C.UTF-8";
            case IOException _, IllegalArgumentException _ when message != null -> message;
            default -> "internal error: " + failure;
        };
    }

    private static String reason(FileSystemException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "no such file or folder";
            case FileAlreadyExistsException _ -> "exists already; --force replaces it";
            case AccessDeniedException _ -> "permission denied";
            case NotDirectoryException _ -> "not a folder";
            case FileSystemLoopException _ -> "links to a folder that holds it";
            default -> "cannot be used";
        };
    }

    private static int trace(Throwable failure) {
        if (System.getenv("JLIC_DEBUG") != null) {
            failure.printStackTrace();
        }
        return FAILED;
    }
}
