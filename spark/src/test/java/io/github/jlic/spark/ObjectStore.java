package io.github.jlic.spark;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.security.AccessControlException;

/** The local disk with the manners of S3A: it has no permissions, renames onto no file, and may time out. */
public final class ObjectStore extends RawLocalFileSystem {
    static final AtomicInteger TIMEOUTS_TO_COME = new AtomicInteger();

    @Override
    public URI getUri() {
        return URI.create("store:///");
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        FileStatus local = super.getFileStatus(path);
        return new FileStatus(local.getLen(), local.isDirectory(), 1, 0, 0, path);
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        if (path.getName().startsWith("forbidden")) {
            throw new AccessControlException("Permission denied");
        } else if (TIMEOUTS_TO_COME.getAndUpdate(count -> Math.max(0, count - 1)) > 0) {
            throw new SocketTimeoutException("Read timed out");
        }
        return super.open(path, bufferSize);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        if (exists(to)) {
            throw new FileAlreadyExistsException(to.toString());
        }
        return super.rename(from, to);
    }
}
