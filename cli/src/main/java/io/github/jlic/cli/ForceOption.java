package io.github.jlic.cli;

import io.github.jlic.codec.image.AtomicFile;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --force} option, as a picocli mixin, and the writing of files that obeys it. */
public final class ForceOption {
    @Option(
            names = {"-f", "--force"},
            order = 80,
            description = "Replace existing files.")
    private boolean force;

    /** Fails now, before the work, if {@link #write} would refuse the file. */
    public void check(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new FileSystemException(file.toString(), null, "is a folder");
        } else if (Terminal.isNamedBy(file)) {
            throw new FileSystemException(file.toString(), null, "is a terminal; name a file");
        } else if (!force && Files.isRegularFile(file)) {
            throw new FileAlreadyExistsException(file.toString());
        }
    }

    /** Writes a file atomically. Devices and pipes hold nothing to lose, so they need no {@code --force}. */
    public void write(Path file, AtomicFile.Content content) throws IOException {
        write(file, content, AtomicFile.Limit.NONE);
    }

    void write(Path file, AtomicFile.Content content, AtomicFile.Limit limit) throws IOException {
        check(file);
        if (force || (Files.exists(file) && !Files.isRegularFile(file))) {
            AtomicFile.replace(file, content, limit);
        } else {
            AtomicFile.create(file, content, limit);
        }
    }
}
