package io.github.jlic.cli;

import io.github.jlic.batch.Converted;
import io.github.jlic.codec.image.AtomicFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.output.CountingOutputStream;

/** A file named on the command line, or {@code -} for a standard stream. */
record Operand(Path path) {
    private static final Operand STANDARD = new Operand(Path.of("-"));

    /** It has the permissions of a file that is redirected to it. */
    private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

    boolean isStandard() {
        return equals(STANDARD);
    }

    boolean isFolder() {
        return !isStandard() && Files.isDirectory(path);
    }

    /** Whether it can be read more than once. */
    boolean isRegularFile() {
        return !isStandard() && Files.isRegularFile(path);
    }

    LocalFile file() {
        return new LocalFile(path);
    }

    String inputName() {
        return isStandard() ? "standard input" : path.toString();
    }

    String outputName() {
        return isStandard() ? "standard output" : path.toString();
    }

    boolean isSameFile(Operand other) throws IOException {
        return isRegularFile() && other.isRegularFile() && Files.isSameFile(path, other.path);
    }

    /** Writes what was made from {@code source}, which is never replaced, and returns its bytes. A failure names this. */
    long write(ForceOption force, Converted converted, Operand source) throws IOException {
        var bytes = new AtomicLong();
        AtomicFile.Content content = out -> {
            var counted = new CountingOutputStream(out);
            converted.content().writeTo(counted);
            bytes.set(counted.getByteCount());
        };
        try {
            if (isSameFile(source)) {
                throw new IOException("is the input; name another output");
            } else if (isStandard()) {
                writeStandard(content);
            } else {
                force.write(path, content, LocalAccess.limitOf(source.isStandard() ? STANDARD_INPUT : source.path));
            }
            return bytes.get();
        } catch (FileSystemException named) {
            throw named;
        } catch (IOException e) {
            FileSystemException named = new FileSystemException(outputName(), null, e.getMessage());
            named.initCause(e);
            throw named;
        }
    }

    private static void writeStandard(AtomicFile.Content content) throws IOException {
        OutputStream out = new BufferedOutputStream(System.out);
        content.writeTo(out);
        out.flush();
        if (System.out.checkError()) {
            throw new IOException("is closed or full");
        }
    }
}
