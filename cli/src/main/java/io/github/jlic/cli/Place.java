package io.github.jlic.cli;

import io.github.jlic.codec.image.AtomicFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file named on the command line, or {@code -} for a standard stream. */
record Place(Path path) {
    static final Place STANDARD = new Place(Path.of("-"));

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

    String inputName() {
        return isStandard() ? "standard input" : path.toString();
    }

    String outputName() {
        return isStandard() ? "standard output" : path.toString();
    }

    boolean isSameFile(Place other) throws IOException {
        return isRegularFile() && other.isRegularFile() && Files.isSameFile(path, other.path);
    }

    /** Writes what was made from {@code source}, which is never replaced. A failure names this place. */
    void write(ForceOption force, AtomicFile.Content content, Place source) throws IOException {
        try {
            if (isSameFile(source)) {
                throw new IOException("is the input; name another output");
            } else if (isStandard()) {
                writeStandard(content);
            } else {
                force.write(path, content);
            }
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
