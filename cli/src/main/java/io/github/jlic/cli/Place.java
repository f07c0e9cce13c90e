package io.github.jlic.cli;

import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.image.AtomicFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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

    /** Stops after the first bytes of a file of another kind, which may be huge. */
    byte[] readJlic() throws IOException {
        if (isStandard()) {
            return JlicFile.readAll(System.in);
        }
        try (InputStream in = Files.newInputStream(path)) {
            return JlicFile.readAll(in);
        }
    }

    void write(ForceOption force, AtomicFile.Content content) throws IOException {
        if (!isStandard()) {
            force.write(path, content);
            return;
        }
        OutputStream out = new BufferedOutputStream(System.out);
        content.writeTo(out);
        out.flush();
        if (System.out.checkError()) {
            throw new IOException("cannot write to standard output");
        }
    }
}
