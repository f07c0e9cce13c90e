package io.github.jlic.cli;

import io.github.jlic.batch.FileNames;
import io.github.jlic.batch.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** A file on this machine. */
record LocalFile(Path path) implements InputFile {
    @Override
    public String name() {
        return String.valueOf(path.getFileName());
    }

    @Override
    public InputStream open() throws IOException {
        return Files.newInputStream(path);
    }

    /** The absolute path of its folder. */
    Path folder() {
        return Objects.requireNonNull(path.toAbsolutePath().getParent());
    }

    String extension() {
        return FileNames.extension(name());
    }

    Path withExtension(String extension) {
        return path.resolveSibling(FileNames.withExtension(name(), extension));
    }
}
