package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.jlic.codec.image.Metadata.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Applies EXIF orientation. The block is edited in place, since writing it anew would break makers' notes. */
final class Exif {
    static final String PREFIX = "Exif\0\0";

    private static final int ORIENTATION = 274;
    private static final int LONG = 4;
    private static final int ENTRY_BYTES = 12;

    private Exif() {}

    /** Only JPEG calls for the prefix, but some writers put it in PNG and WebP too. */
    static byte[] withoutPrefix(byte[] block) {
        boolean prefixed = block.length >= PREFIX.length() && new String(block, 0, 5, ISO_8859_1).equals("Exif\0");
        return prefixed ? Arrays.copyOfRange(block, PREFIX.length(), block.length) : block;
    }

    /** Turns the picture as its EXIF says, and makes the metadata say that it is upright. */
    static Picture upright(Picture picture) {
        byte[] block = picture.metadata().get(Kind.EXIF).orElse(new byte[0]);
        int orientation = takeOrientation(block);
        if (orientation == 1) {
            return picture;
        }
        Metadata metadata = picture.metadata().with(Kind.EXIF, block);
        byte[] xmp = metadata.get(Kind.XMP).orElse(new byte[0]);
        return picture.upright(orientation).withMetadata(metadata.with(Kind.XMP, Xmp.upright(xmp)));
    }

    private static int takeOrientation(byte[] block) {
        if (block.length < 8) {
            return 1;
        }
        ByteBuffer tiff =
                ByteBuffer.wrap(block).order(block[0] == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        int directory = tiff.getInt(4);
        if (directory < 8 || directory > block.length - 2) {
            return 1;
        }
        int end = directory + 2 + ENTRY_BYTES * tiff.getChar(directory);
        for (int entry = directory + 2; entry < end && entry + ENTRY_BYTES <= block.length; entry += ENTRY_BYTES) {
            boolean wide = tiff.getChar(entry + 2) == LONG;
            int value = wide ? tiff.getInt(entry + 8) : tiff.getChar(entry + 8);
            if (tiff.getChar(entry) == ORIENTATION && value >= 2 && value <= 8) {
                if (wide) {
                    tiff.putInt(entry + 8, 1);
                } else {
                    tiff.putShort(entry + 8, (short) 1);
                }
                if (end + 4 <= block.length) {
                    // The next directory is a thumbnail, which would now show sideways.
                    tiff.putInt(end, 0);
                }
                return value;
            }
        }
        return 1;
    }
}
