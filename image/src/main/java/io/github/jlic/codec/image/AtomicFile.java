package io.github.jlic.codec.image;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file under a temporary name and renames it, so that a failure leaves nothing half-written. */
public final class AtomicFile {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

    /** What goes into a file. */
    @FunctionalInterface
    public interface Content {
        /** Writes all of it. The stream is buffered, and is closed by the caller. */
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    /**
     * Writes a new file.
     *
     * @throws FileAlreadyExistsException if there is one of that name
     */
    public static void create(Path file, Content content) throws IOException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new FileAlreadyExistsException(file.toString());
        }
        write(file, content, false);
    }

    /** Writes a file, new or not. An old one keeps its permissions, and a link to it stays a link. */
    public static void replace(Path file, Content content) throws IOException {
        if (!Files.exists(file)) {
            write(file, content, true);
        } else if (Files.isRegularFile(file)) {
            write(file.toRealPath(), content, true);
        } else if (Files.isDirectory(file)) {
            throw new FileSystemException(file.toString(), null, "is a folder");
        } else {
            // Renaming would put a plain file in the place of a device or a pipe.
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES)) {
                content.writeTo(out);
            }
        }
    }

    /** Deletes the temporary files of writes in progress. For the shutdown hook of a program that may be interrupted. */
    public static void discardUnfinished() {
        UNFINISHED.forEach(temporary -> temporary.toFile().delete());
    }

    private static void write(Path file, Content content, boolean replace) throws IOException {
        Path temporary = file.resolveSibling(
                ".jlic-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        UNFINISHED.add(temporary);
        try {
            try (OutputStream out = new BufferedOutputStream(open(temporary, file), BUFFER_BYTES)) {
                PosixFileAttributeView old = Files.getFileAttributeView(file, PosixFileAttributeView.class);
                if (old != null && Files.exists(file)) {
                    Files.setPosixFilePermissions(
                            temporary, old.readAttributes().permissions());
                }
                content.writeTo(out);
            }
            if (replace) {
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.move(temporary, file);
            }
        } finally {
            Files.deleteIfExists(temporary);
            UNFINISHED.remove(temporary);
        }
    }

    /** Errors name the file that the caller knows. */
    private static OutputStream open(Path temporary, Path file) throws IOException {
        try {
            return Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW);
        } catch (NoSuchFileException e) {
            throw new NoSuchFileException(file.toString(), null, "its folder does not exist");
        } catch (AccessDeniedException e) {
            throw new AccessDeniedException(file.toString());
        } catch (FileSystemException e) {
            throw new FileSystemException(file.toString(), null, e.getReason());
        }
    }
}
