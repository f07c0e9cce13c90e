package io.github.jlic.codec.image;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file under a temporary name and renames it, so that a failure leaves nothing half-written. */
public final class AtomicFile {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

    private static volatile boolean ending;

    /** What goes into a file. */
    @FunctionalInterface
    public interface Content {
        /** Writes all of it. The stream is buffered, and is closed by the caller. */
        void writeTo(OutputStream out) throws IOException;
    }

    /** Withholds permissions from a file, from before its first byte, where the file system has POSIX permissions. */
    @FunctionalInterface
    public interface Limit {
        /** Withholds none. */
        Limit NONE = (usual, _) -> usual;

        /** The permissions to give to a file of this group that would otherwise have the usual ones. */
        Set<PosixFilePermission> apply(Set<PosixFilePermission> usual, GroupPrincipal group);
    }

    private AtomicFile() {}

    /**
     * Writes a new file.
     *
     * @throws FileAlreadyExistsException if there is one of that name
     */
    public static void create(Path file, Content content) throws IOException {
        create(file, content, Limit.NONE);
    }

    /** The same, within a limit. */
    public static void create(Path file, Content content, Limit limit) throws IOException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new FileAlreadyExistsException(file.toString());
        }
        write(file, content, limit, false);
    }

    /** Writes a file, new or not. An old one keeps its permissions, and a link to it stays a link. */
    public static void replace(Path file, Content content) throws IOException {
        replace(file, content, Limit.NONE);
    }

    /** The same, within a limit. */
    public static void replace(Path file, Content content, Limit limit) throws IOException {
        if (!Files.exists(file)) {
            write(file, content, limit, true);
        } else if (Files.isRegularFile(file)) {
            write(file.toRealPath(), content, limit, true);
        } else if (Files.isDirectory(file)) {
            throw new FileSystemException(file.toString(), null, "is a folder");
        } else {
            // Renaming would put a plain file in the place of a device or a pipe.
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES)) {
                content.writeTo(out);
            }
        }
    }

    /** For a shutdown hook: deletes the temporary files of writes in progress, and makes later writes fail. */
    public static void discardUnfinished() {
        ending = true;
        UNFINISHED.forEach(temporary -> temporary.toFile().delete());
    }

    private static void write(Path file, Content content, Limit limit, boolean replace) throws IOException {
        Path temporary = file.resolveSibling(
                ".jlic-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        UNFINISHED.add(temporary);
        try {
            try (OutputStream out = new BufferedOutputStream(open(temporary, file, limit), BUFFER_BYTES)) {
                if (ending) {
                    throw new InterruptedIOException("the program is ending");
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
    private static OutputStream open(Path temporary, Path file, Limit limit) throws IOException {
        try {
            return Channels.newOutputStream(createWithin(limit, temporary, file));
        } catch (NoSuchFileException _) {
            throw new NoSuchFileException(file.toString(), null, "its folder does not exist");
        } catch (AccessDeniedException _) {
            throw new AccessDeniedException(file.toString());
        } catch (FileSystemException e) {
            throw new FileSystemException(file.toString(), null, e.getReason());
        }
    }

    private static WritableByteChannel createWithin(Limit limit, Path temporary, Path file) throws IOException {
        Set<StandardOpenOption> fresh = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        if (!file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            return Files.newByteChannel(temporary, fresh);
        }
        // Only a new file shows the umask and the group. Narrowing it would not shut out one who had opened it.
        PosixFileAttributes usual = Files.readAttributes(Files.createFile(temporary), PosixFileAttributes.class);
        Files.delete(temporary);
        boolean replacing = Files.exists(file);
        Set<PosixFilePermission> wanted =
                limit.apply(replacing ? Files.getPosixFilePermissions(file) : usual.permissions(), usual.group());
        WritableByteChannel channel =
                Files.newByteChannel(temporary, fresh, PosixFilePermissions.asFileAttribute(wanted));
        try {
            if (!usual.permissions().containsAll(wanted)) {
                // The umask has withheld some of the old file's.
                Files.setPosixFilePermissions(temporary, wanted);
            }
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }
}
