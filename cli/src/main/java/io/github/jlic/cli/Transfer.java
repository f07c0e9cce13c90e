package io.github.jlic.cli;

import io.github.jlic.cli.Conversion.Result;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The operands of encode and decode, and the safe way from the one to the other. A picocli mixin. */
final class Transfer {
    @Parameters(index = "0", paramLabel = "IN", description = "A file, a folder, or - for standard input.")
    private String input;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "OUT",
            description = "A file, a folder, or - for standard output (default: beside IN).")
    private @Nullable String output;

    @Mixin
    private ForceOption force;

    @Mixin
    private ThreadsOption threads;

    int threads() {
        return threads.count();
    }

    /** Returns the exit status. */
    int run(String task, Conversion conversion) throws IOException, InterruptedException {
        long start = System.nanoTime();
        if (input.isEmpty() || "".equals(output)) {
            throw new IOException("a file name is empty");
        }
        Place in = new Place(Path.of(input));
        if (in.isFolder()) {
            Place out = output == null ? in : new Place(Path.of(output));
            if (out.isStandard() || (Files.exists(out.path()) && !out.isFolder())) {
                throw new IOException(input + " is a folder, so " + out.outputName() + " would have to be one too");
            }
            return new FolderRun(conversion, force, threads()).run(task, in.path(), out.path());
        }
        Place out = target(in, conversion.extension());
        try {
            check(in, out);
            Result result = conversion.convert(in, out, true);
            out.write(force, result.content(), in);
            result.notes().forEach(note -> Errors.print(in.inputName() + ": " + note));
            // Standard output may carry the picture, under any of its names.
            (out.isRegularFile() ? System.out : System.err)
                    .println(Errors.printable(out.outputName()) + ": "
                            + result.layout().width() + "x" + result.layout().height() + ", "
                            + figures(result.codedBytes(), result.codedPixels(), start));
            return 0;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            return Errors.report(in.inputName(), e);
        }
    }

    private Place target(Place in, String extension) throws IOException {
        if (output == null) {
            return in.isStandard() ? in : new Place(withExtension(in.path(), extension));
        }
        Place out = new Place(Path.of(output));
        if (!out.isFolder() && !output.endsWith("/") && !output.endsWith(File.separator)) {
            return out;
        } else if (in.isStandard()) {
            throw new IOException("standard input has no name to use in the folder " + output);
        }
        if (Files.exists(in.path()) && !out.isFolder()) {
            FolderRun.createFolders(out.path());
        }
        return new Place(withExtension(out.path().resolve(in.path().getFileName()), extension));
    }

    private void check(Place in, Place out) throws IOException {
        if (!in.isStandard() && Files.notExists(in.path())) {
            throw new NoSuchFileException(input);
        } else if (out.isStandard()) {
            if (Progress.onTerminal()) {
                throw new IOException("standard output is a terminal; redirect it or name a file");
            }
        } else if (!out.isSameFile(in)) {
            // An input that is its own output is nearly always of the wrong kind, which reading it will say.
            force.check(out.path());
        }
    }

    static String figures(long bytes, long pixels, long startNanos) {
        return String.format(
                Locale.ROOT,
                "%d bytes, %.3f bpp, %.2f s",
                bytes,
                8.0 * bytes / pixels,
                (System.nanoTime() - startNanos) / 1e9);
    }

    static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    static String extension(Path file) {
        return FileNames.extension(name(file));
    }

    static Path withExtension(Path file, String extension) {
        return file.resolveSibling(FileNames.withExtension(name(file), extension));
    }
}
