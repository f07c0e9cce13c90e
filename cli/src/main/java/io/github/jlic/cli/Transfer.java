package io.github.jlic.cli;

import io.github.jlic.batch.Converted;
import io.github.jlic.batch.Errors;
import io.github.jlic.batch.FileNames;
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
    int run(String task, Conversion conversion) throws IOException {
        long start = System.nanoTime();
        if (input.isEmpty() || "".equals(output)) {
            throw new IOException("a file name is empty");
        }
        Operand in = new Operand(Path.of(input));
        if (in.isFolder()) {
            Operand out = output == null ? in : new Operand(Path.of(output));
            if (out.isStandard() || (Files.exists(out.path()) && !out.isFolder())) {
                throw new IOException(input + " is a folder, so " + out.outputName() + " would have to be one too");
            }
            return new FolderRun(conversion, force, threads(), in.path(), out.path()).run(task);
        }
        Operand out = target(in, conversion.extension());
        try {
            check(in, out);
            Converted result = conversion.convert(in, out, true);
            long bytes = out.write(force, result, in);
            result.notes().forEach(note -> Errors.print(in.inputName() + ": " + note));
            // Standard output may carry the picture, under any of its names.
            (out.isRegularFile() ? System.out : System.err)
                    .println(Errors.printable(out.outputName()) + ": "
                            + result.layout().width() + "x" + result.layout().height() + ", "
                            + figures(bytes, result.layout().pixels(), start));
            return 0;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            return Errors.report(in.inputName(), e);
        }
    }

    private Operand target(Operand in, String extension) throws IOException {
        if (output == null) {
            return in.isStandard() ? in : new Operand(in.file().withExtension(extension));
        }
        Operand out = new Operand(Path.of(output));
        if (!out.isFolder() && !output.endsWith("/") && !output.endsWith(File.separator)) {
            return out;
        } else if (in.isStandard()) {
            throw new IOException("standard input has no name to use in the folder " + output);
        }
        if (Files.exists(in.path()) && !out.isFolder()) {
            LocalAccess.createFolders(out.path());
        }
        return new Operand(out.path().resolve(FileNames.withExtension(in.file().name(), extension)));
    }

    private void check(Operand in, Operand out) throws IOException {
        if (!in.isStandard() && Files.notExists(in.path())) {
            throw new NoSuchFileException(input);
        } else if (out.isStandard()) {
            if (Terminal.isStandardOutput()) {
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
}
