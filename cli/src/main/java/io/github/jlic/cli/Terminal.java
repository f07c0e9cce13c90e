package io.github.jlic.cli;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.FileSystemException;
import java.nio.file.Path;

/** Tells where a person is reading. */
public final class Terminal {
    private static final int STANDARD_OUTPUT = 1;

    private Terminal() {}

    /** Whether standard output is a terminal. Java's console cannot tell, as it needs standard input to be one too. */
    @SuppressWarnings("restricted")
    public static boolean isStandardOutput() {
        Linker linker = Linker.nativeLinker();
        MemorySegment function = linker.defaultLookup()
                .find("isatty")
                .orElseGet(() -> linker.defaultLookup().findOrThrow("_isatty"));
        MethodHandle isatty = linker.downcallHandle(function, FunctionDescriptor.of(JAVA_INT, JAVA_INT));
        try {
            return (int) isatty.invokeExact(STANDARD_OUTPUT) != 0;
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call isatty", e);
        }
    }

    /** Whether a name, such as /dev/stdout, leads to a terminal. */
    static boolean isNamedBy(Path file) throws IOException {
        try {
            return file.toRealPath().toString().matches("/dev/(tty.*|pts/.*|console)");
        } catch (FileSystemException _) {
            // A new file and a pipe have no real path.
            return false;
        }
    }
}
