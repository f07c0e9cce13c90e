package io.github.jlic.datasets;

import java.io.IOException;

/** A file of a {@link Dataset}. It can be read once, and only until the data set moves on. */
public final class Entry {
    /** No picture file is larger, and a video that lies among the pictures must not fill the heap. */
    private static final long MAX_SIZE = 1L << 30;

    private final String name;
    private final long size;
    private final Content content;

    interface Content {
        byte[] read() throws IOException;
    }

    Entry(String name, long size, Content content) {
        this.name = name;
        this.size = size;
        this.content = content;
    }

    /** The path within the data set, with {@code /} between its parts. It is a label: do not write to it. */
    public String name() {
        return name;
    }

    /** The length in bytes, unpacked. */
    public long size() {
        return size;
    }

    /** The whole content. Files of more than 1 GiB are refused. */
    public byte[] read() throws IOException {
        if (size > MAX_SIZE) {
            throw new IOException("the file is larger than 1 GiB");
        }
        return content.read();
    }
}
