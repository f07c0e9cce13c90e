package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** The framing of a PNG file. */
final class PngChunks {
    static final String SIGNATURE = "\u0089PNG\r\n\u001A\n";

    private PngChunks() {}

    static void writeSignature(OutputStream out) throws IOException {
        out.write(SIGNATURE.getBytes(ISO_8859_1));
    }

    static void write(OutputStream out, String type, byte[]... parts) throws IOException {
        byte[] name = type.getBytes(ISO_8859_1);
        CRC32 checksum = new CRC32();
        checksum.update(name);
        int length = 0;
        for (byte[] part : parts) {
            checksum.update(part);
            length += part.length;
        }
        out.write(ByteBuffer.allocate(8).putInt(length).put(name).array());
        for (byte[] part : parts) {
            out.write(part);
        }
        out.write(ByteBuffer.allocate(4).putInt((int) checksum.getValue()).array());
    }
}
