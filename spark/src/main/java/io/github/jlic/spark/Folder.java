package io.github.jlic.spark;

import io.github.jlic.batch.InputFile;
import static org.apache.hadoop.util.functional.FunctionalIO.uncheckIOExceptions;

import io.github.jlic.batch.FileNames;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Iterator;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/** A folder on a Hadoop file system. Names are relative to it, and those of subfolders end in a slash. */
record Folder(Path root, Broadcast<SerializableConfiguration> hadoop) implements Serializable {
    /** No picture file is larger, and a video with the name of one must not fill the heap. */
    private static final int MAX_BYTES = 1 << 30;

    static Folder at(String location, Broadcast<SerializableConfiguration> hadoop) throws IOException {
        try {
            Path path = new Path(location);
            return new Folder(path.getFileSystem(hadoop.value().value()).makeQualified(path), hadoop);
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

    String name() {
        return root.getName();
    }

    boolean isFolder() throws IOException {
        try {
            return files().getFileStatus(root).isDirectory();
        } catch (FileNotFoundException e) {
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
        RemoteIterator<FileStatus> entries = files().listStatusIterator(subfolder.isEmpty() ? root : path(subfolder));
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
            throw new IOException("the file is larger than 1 GiB");
        }
        try (InputStream in = files().open(path(file))) {
            return in.readAllBytes();
        }
    }

    /** Makes a file appear whole or not at all. If another attempt at the same task was quicker, either stands. */
    void create(String file, byte[] content) throws IOException {
        Path unfinished = path(Ledger.UNFINISHED + UUID.randomUUID());
        try (OutputStream out = files().create(unfinished)) {
            out.write(content);
        }
        Path target = path(file);
        if (!(files().mkdirs(target.getParent()) && files().rename(unfinished, target)) && !exists(file)) {
            throw new IOException("cannot write " + target);
        }
    }

    void replace(String file, byte[] content) throws IOException {
        delete(file);
        create(file, content);
    }

    /** Deletes a file, or a subfolder with all that is in it. */
    void delete(String name) throws IOException {
        files().delete(path(name), name.endsWith("/"));
    }

    /** Parsed as a path, a name with a colon would be taken for one with a scheme. */
    private Path path(String file) {
        return new Path(root, new Path(null, null, file));
    }

    /** On a local disk, without the checksum file that Hadoop would put beside each output. */
    private FileSystem files() throws IOException {
        Configuration configuration = hadoop.value().value();
        FileSystem files = root.getFileSystem(configuration);
        return files instanceof LocalFileSystem local ? local.getRaw() : files;
    }

    @Override
    public String toString() {
        return root.toString();
    }
}
