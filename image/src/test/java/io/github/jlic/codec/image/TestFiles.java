package io.github.jlic.codec.image;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFEntry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;

/** Inputs that no installed program makes. */
final class TestFiles {
    private TestFiles() {}

    static Picture noise(PictureLayout layout) {
        Picture picture = Picture.blank(layout);
        int[] samples = new Random(1)
                .ints(layout.pixels() * layout.channels(), 0, layout.maxSample() + 1)
                .toArray();
        picture.write(0, 0, layout.width(), layout.height(), samples);
        return picture;
    }

    /** Two red pixels, and then half-transparent blue over the second. */
    static byte[] animatedPng() throws IOException {
        ByteArrayOutputStream out = pngHeader(2, 1);
        PngChunks.write(out, "acTL", ByteBuffer.allocate(8).putInt(2).array());
        PngChunks.write(out, "fcTL", frameControl(0, 2, 0));
        PngChunks.write(out, "IDAT", deflated(0, 200, 0, 0, 255, 200, 0, 0, 255));
        PngChunks.write(out, "fcTL", frameControl(1, 1, 1));
        PngChunks.write(out, "fdAT", new byte[] {0, 0, 0, 2}, deflated(0, 0, 0, 200, 128));
        PngChunks.write(out, "IEND");
        return out.toByteArray();
    }

    /** A JPEG file followed by a second one, which its index lists with the given MPO type. */
    static byte[] multiPicture(byte[] first, byte[] second, int type) throws IOException {
        int indexBytes = multiPictureIndex(type, 0, 0).length;
        byte[] index = multiPictureIndex(type, second.length, indexBytes + first.length - 2);
        return ByteBuffer.allocate(first.length + 8 + indexBytes + second.length)
                .putInt(0xFFD8FFE2)
                .putShort((short) (6 + indexBytes))
                .put(new byte[] {'M', 'P', 'F', 0})
                .put(index)
                .put(first, 2, first.length - 2)
                .put(second)
                .array();
    }

    private static byte[] multiPictureIndex(int type, int size, int offset) throws IOException {
        byte[] entries = ByteBuffer.allocate(32)
                .putInt(16, type)
                .putInt(20, size)
                .putInt(24, offset)
                .array();
        return TiffTags.serialise(List.of(new TIFFEntry(0xB002, TIFF.TYPE_UNDEFINED, entries)));
    }

    /** A PNG file with valid checksums and the data of one pixel. */
    static byte[] pngClaiming(int width, int height) throws IOException {
        ByteArrayOutputStream out = pngHeader(width, height);
        PngChunks.write(out, "IDAT", deflated(0, 1, 2, 3, 4));
        PngChunks.write(out, "IEND");
        return out.toByteArray();
    }

    private static ByteArrayOutputStream pngHeader(int width, int height) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PngChunks.writeSignature(out);
        PngChunks.write(
                out,
                "IHDR",
                ByteBuffer.allocate(13)
                        .putInt(width)
                        .putInt(height)
                        .put(new byte[] {8, 6})
                        .array());
        return out;
    }

    private static byte[] frameControl(int sequence, int width, int x) {
        return ByteBuffer.allocate(26)
                .putInt(sequence)
                .putInt(width)
                .putInt(1)
                .putInt(x)
                .put(25, (byte) 1)
                .array();
    }

    private static byte[] deflated(int... values) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            for (int value : values) {
                out.write(value);
            }
        }
        return bytes.toByteArray();
    }
}
