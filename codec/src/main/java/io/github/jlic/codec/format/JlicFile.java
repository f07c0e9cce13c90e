package io.github.jlic.codec.format;

import io.github.jlic.codec.JlicException;
import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.image.PictureLayout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;

/**
 * The parts of a file, with their streams still coded.
 *
 * @param version that which it was read from
 */
public record JlicFile(int version, PictureLayout layout, List<MetadataBlock> metadata, Content content) {
    /** The version that this release writes. */
    public static final int VERSION = 2;

    /** The longest side of a picture. */
    public static final int MAX_SIDE = 1_000_000;

    /** The magic number and the version. */
    public static final int SIGNATURE_BYTES = 3;

    static final int MAGIC = 0xB74A;

    static final int GREY = 1;
    static final int ALPHA = 2;
    static final int DEEP = 4;

    /** A file to be written. */
    public JlicFile(PictureLayout layout, List<MetadataBlock> metadata, Content content) {
        this(VERSION, layout, metadata, content);
    }

    /** Checks the structure and the checksum of a whole file. The result shares the array. */
    public static JlicFile parse(byte[] file) throws JlicException {
        return Parser.parse(file);
    }

    /** Reads a stream to its end, unless its first bytes show that it is of no use. */
    public static byte[] readAll(InputStream in) throws IOException {
        byte[] signature = in.readNBytes(SIGNATURE_BYTES);
        Parser.checkSignature(signature);
        try {
            byte[] rest = in.readAllBytes();
            return ByteBuffer.allocate(SIGNATURE_BYTES + rest.length)
                    .put(signature)
                    .put(rest)
                    .array();
        } catch (OutOfMemoryError e) {
            throw new JlicException(Reason.TOO_LARGE, "the file is too large for the Java heap", e);
        }
    }

    /** Whether these bytes start with the magic number. */
    public static boolean hasMagic(byte[] start) {
        return start.length >= 2 && start[0] == (byte) (MAGIC >> 8) && start[1] == (byte) MAGIC;
    }

    /** Refuses a size that the format cannot hold. */
    public static void checkSize(int width, int height) throws JlicException {
        if (width > MAX_SIDE || height > MAX_SIDE || (long) width * height > PictureLayout.MAX_PIXELS) {
            throw new JlicException(
                    Reason.TOO_LARGE,
                    width + "x" + height + " is past the limit of " + PictureLayout.MAX_PIXELS / 1_000_000
                            + " megapixels and " + MAX_SIDE + " pixels a side");
        }
    }

    /** The bytes of the file. */
    public byte[] toBytes() {
        if (version != VERSION) {
            throw new IllegalStateException("version " + version + " can only be read");
        }
        return new Serialiser(this).toBytes();
    }

    /** How many bytes {@link #toBytes} gives. */
    public long size() {
        return new Serialiser(this).size();
    }

    static int checksum(byte[] file, int length) {
        CRC32 crc = new CRC32();
        crc.update(file, 0, length);
        return (int) crc.getValue();
    }
}
