package io.github.jlic.spark;

import static org.apache.hadoop.util.functional.FunctionalIO.uncheckIOExceptions;

import io.github.jlic.batch.Audience;
import io.github.jlic.batch.FileNames;
import io.github.jlic.batch.InputFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Iterator;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsPermission;

/** A folder on a Hadoop file system. Names are relative to it, and those of subfolders end in a slash. */
record Folder(Path root, Hadoop hadoop) implements Serializable {
    /** No picture file is larger, and a video with the name of one must not fill the heap. */
    private static final int MAX_BYTES = 1 << 30;

    private static final FsPermission OWNER_ONLY = new FsPermission("700");

    /** The settings of the file systems, on the driver and on each executor. */
    interface Hadoop extends Serializable {
        Configuration configuration();
    }

    /** A file is past {@link #MAX_BYTES}. */
    static final class TooLargeException extends IOException {
        private static final long serialVersionUID = 1;

        TooLargeException() {
            super("the file is larger than 1 GiB");
        }
    }

    static Folder at(String location, Hadoop hadoop) throws IOException {
        try {
            Path path = new Path(location);
            return new Folder(path.getFileSystem(hadoop.configuration()).makeQualified(path), hadoop);
        } catch (IllegalArgumentException e) {
            throw new IOException("cannot use the location " + location + ": " + e.getMessage(), e);
        }
    }

    /** The last part of a name. */
    private static String nameOf(String file) {
        return file.substring(file.lastIndexOf('/') + 1);
    }

    static String withExtension(String file, String extension) {
        return file.substring(0, file.lastIndexOf('/') + 1) + FileNames.withExtension(nameOf(file), extension);
    }

    /** The subfolder that holds a file or another subfolder. */
    static String parentOf(String name) {
        return name.substring(0, name.lastIndexOf('/', name.length() - 2) + 1);
    }

    String name() {
        return root.getName();
    }

    boolean isFolder() throws IOException {
        try {
            return files().getFileStatus(root).isDirectory();
        } catch (FileNotFoundException _) {
            return false;
        }
    }

    boolean holds(Folder other) {
        return other.root.equals(root) || (!other.root.isRoot() && holds(new Folder(other.root.getParent(), hadoop)));
    }

    boolean exists(String file) throws IOException {
        return files().exists(path(file));
    }

    /** What lies directly in a subfolder, or in this one for an empty name. Read as it is asked for. */
    Iterator<String> list(String subfolder) throws IOException {
        RemoteIterator<FileStatus> entries = files().listStatusIterator(path(subfolder));
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return uncheckIOExceptions(entries::hasNext);
            }

            @Override
            public String next() {
                FileStatus entry = uncheckIOExceptions(entries::next);
                return subfolder + entry.getPath().getName() + (entry.isDirectory() ? "/" : "");
            }
        };
    }

    InputFile file(String file) {
        return new InputFile() {
            @Override
            public String name() {
                return nameOf(file);
            }

            @Override
            public InputStream open() throws IOException {
                return files().open(path(file));
            }
        };
    }

    byte[] read(String file) throws IOException {
        if (files().getFileStatus(path(file)).getLen() > MAX_BYTES) {
            throw new TooLargeException();
        }
        try (InputStream in = files().open(path(file))) {
            return in.readAllBytes();
        }
    }

    /** Who may read a file or a subfolder. */
    Audience audienceOf(String name) throws IOException {
        FileStatus status = files().getFileStatus(path(name));
        Set<PosixFilePermission> permissions = toPosix(status.getPermission());
        return status.isDirectory()
                ? Audience.ofFolder(permissions, status.getGroup())
                : Audience.ofFile(permissions, status.getGroup());
    }

    /** Makes the missing folders of a subfolder. Each is as private as its counterpart in {@code in}. */
    void mirror(String subfolder, Folder in, String counterpart) throws IOException {
        if (exists(subfolder)) {
            return;
        } else if (!subfolder.isEmpty()) {
            mirror(parentOf(subfolder), in, parentOf(counterpart));
        } else if (!root.isRoot()) {
            files().mkdirs(root.getParent());
        }
        Audience audience = in.audienceOf(counterpart);
        if (audience.isEveryone()) {
            files().mkdirs(path(subfolder));
        } else {
            files().mkdirs(path(subfolder), OWNER_ONLY);
            permit(path(subfolder), FsPermission.getDirDefault(), audience);
        }
    }

    /** Makes a subfolder that only its owner can enter. */
    void createPrivate(String subfolder) throws IOException {
        files().mkdirs(path(parentOf(subfolder)));
        files().mkdirs(path(subfolder), OWNER_ONLY);
    }

    /**
     * Makes a file appear whole or not at all, in a subfolder that exists. If another attempt at the same task was
     * quicker, either stands.
     */
    void create(String file, byte[] content, Audience audience) throws IOException {
        Path unfinished = path(Ledger.UNFINISHED + UUID.randomUUID());
        try (OutputStream out = files().create(unfinished)) {
            out.write(content);
        }
        if (!audience.isEveryone()) {
            // Until now its private folder has hidden it. An object store has no file to look at before it is closed.
            permit(unfinished, FsPermission.getFileDefault(), audience);
        }
        try {
            if (!files().rename(unfinished, path(file))) {
                throw new IOException("cannot write " + path(file));
            }
        } catch (IOException refused) {
            // Onto a file that exists, HDFS answers false and S3A throws.
            if (!exists(file)) {
                throw refused;
            }
        }
    }

    void replace(String file, byte[] content) throws IOException {
        delete(file);
        create(file, content, Audience.EVERYONE);
    }

    /** Deletes a file, or a subfolder with all that is in it. */
    void delete(String name) throws IOException {
        files().delete(path(name), name.endsWith("/"));
    }

    private void permit(Path path, FsPermission most, Audience audience) throws IOException {
        Set<PosixFilePermission> usual = toPosix(most.applyUMask(FsPermission.getUMask(hadoop.configuration())));
        Set<PosixFilePermission> left =
                audience.limit(usual, files().getFileStatus(path).getGroup());
        files().setPermission(path, FsPermission.valueOf("-" + PosixFilePermissions.toString(left)));
    }

    private static Set<PosixFilePermission> toPosix(FsPermission permission) {
        return PosixFilePermissions.fromString(permission.getUserAction().SYMBOL
                + permission.getGroupAction().SYMBOL
                + permission.getOtherAction().SYMBOL);
    }

    /** Parsed as a path, a name with a colon would be taken for one with a scheme. */
    private Path path(String file) {
        return file.isEmpty() ? root : new Path(root, new Path(null, null, file));
    }

    /** On a local disk, without the checksum file that Hadoop would put beside each output. */
    private FileSystem files() throws IOException {
        FileSystem files = root.getFileSystem(hadoop.configuration());
        return files instanceof LocalFileSystem local ? local.getRaw() : files;
    }

    @Override
    public String toString() {
        return root.toString();
    }
}
