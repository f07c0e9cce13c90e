package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageInputStreamImpl;

/** Random access to the bytes of an image file, which need not be in memory. */
final class Source {
    private static final int BUFFER_BYTES = 1 << 14;

    private interface Storage {
        void readFully(long position, byte[] target, int offset, int count) throws IOException;
    }

    private final Storage storage;
    private final long length;

    private Source(Storage storage, long length) {
        this.storage = storage;
        this.length = length;
    }

    static Source of(byte[] bytes) {
        return new Source(
                (position, target, offset, count) -> System.arraycopy(bytes, (int) position, target, offset, count),
                bytes.length);
    }

    static Source of(FileChannel file) throws IOException {
        Storage storage = (position, target, offset, count) -> {
            ByteBuffer buffer = ByteBuffer.wrap(target, offset, count).slice();
            while (buffer.hasRemaining()) {
                if (file.read(buffer, position + buffer.position()) < 0) {
                    throw new EOFException();
                }
            }
        };
        return new Source(storage, file.size());
    }

    long length() {
        return length;
    }

    /** Throws {@link EOFException} unless the range lies within the file. */
    void require(long position, long count) throws EOFException {
        if (position < 0 || count < 0 || count > length - position) {
            throw new EOFException();
        }
    }

    byte[] bytes(long position, long count) throws IOException {
        require(position, count);
        byte[] bytes = new byte[Math.toIntExact(count)];
        storage.readFully(position, bytes, 0, bytes.length);
        return bytes;
    }

    /** Big-endian. */
    ByteBuffer buffer(long position, long count) throws IOException {
        return ByteBuffer.wrap(bytes(position, count));
    }

    /** Up to {@code count} bytes, a character each, for matching signatures. */
    String text(long position, long count) throws IOException {
        return position >= length ? "" : new String(bytes(position, Math.min(count, length - position)), ISO_8859_1);
    }

    Source from(long start) throws EOFException {
        return slice(start, length - start);
    }

    Source slice(long start, long size) throws EOFException {
        require(start, size);
        return new Source(
                (position, target, offset, count) -> storage.readFully(start + position, target, offset, count), size);
    }

    /** The parts one after another, without copying them. */
    static Source join(List<Source> all) {
        List<Source> parts = all.stream().filter(part -> part.length > 0).toList();
        long[] starts = new long[parts.size() + 1];
        Arrays.setAll(starts, i -> i == 0 ? 0 : starts[i - 1] + parts.get(i - 1).length);
        Storage joined = (position, target, offset, count) -> {
            int found = Arrays.binarySearch(starts, position);
            for (int i = found >= 0 ? found : -found - 2, done = 0; done < count; i++) {
                int share = (int) Math.min(count - done, starts[i + 1] - position - done);
                parts.get(i).storage.readFully(position + done - starts[i], target, offset + done, share);
                done += share;
            }
        };
        return new Source(joined, starts[parts.size()]);
    }

    /** The same with some bytes changed, to hide from a decoder what it should leave alone. */
    Source patched(long position, int... values) throws EOFException {
        byte[] patch = new byte[values.length];
        for (int i = 0; i < patch.length; i++) {
            patch[i] = (byte) values[i];
        }
        return join(List.of(slice(0, position), of(patch), from(position + patch.length)));
    }

    /** A stream with a position of its own. It holds nothing that needs closing. */
    ImageInputStream stream() {
        return stream(length, false);
    }

    /**
     * The same, claiming another length.
     *
     * @param strict whether reading past the end is an unchecked error, for readers that would carry on with zeros
     */
    ImageInputStream stream(long reportedLength, boolean strict) {
        return new ImageInputStreamImpl() {
            private final byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, length)];
            private long start;
            private int filled;

            @Override
            public int read() throws IOException {
                return buffered() == 0 ? -1 : buffer[(int) (streamPos++ - start)] & 0xFF;
            }

            @Override
            public int read(byte[] target, int offset, int count) throws IOException {
                // The JDK's readInt and its kin take a short read for the end of the file.
                int done = 0;
                while (done < count && buffered() > 0) {
                    int part = Math.min(count - done, buffered());
                    System.arraycopy(buffer, (int) (streamPos - start), target, offset + done, part);
                    streamPos += part;
                    done += part;
                }
                return done == 0 && count > 0 ? -1 : done;
            }

            @Override
            public long length() {
                return reportedLength;
            }

            private int buffered() throws IOException {
                bitOffset = 0;
                if (streamPos >= length && strict) {
                    throw new UncheckedIOException(new EOFException());
                } else if (streamPos >= length) {
                    return 0;
                }
                if (streamPos < start || streamPos >= start + filled) {
                    start = streamPos;
                    filled = (int) Math.min(buffer.length, length - start);
                    storage.readFully(start, buffer, 0, filled);
                }
                return (int) (start + filled - streamPos);
            }
        };
    }
}
