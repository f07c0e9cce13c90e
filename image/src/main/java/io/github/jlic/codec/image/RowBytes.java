package io.github.jlic.codec.image;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;

/** Rows as PNG, TIFF and PNM store them: interleaved samples, by default high byte first. For one thread. */
final class RowBytes {
    private final Picture picture;
    private final int[] samples;

    RowBytes(Picture picture) {
        this.picture = picture;
        samples = new int[picture.width() * picture.layout().channels()];
    }

    static void writeAll(Picture picture, OutputStream out) throws IOException {
        writeAll(picture, out, ByteOrder.BIG_ENDIAN);
    }

    static void writeAll(Picture picture, OutputStream out, ByteOrder order) throws IOException {
        RowBytes rows = new RowBytes(picture);
        byte[] row = new byte[rows.length()];
        for (int y = 0; y < picture.height(); y++) {
            rows.read(y, row, 0, order);
            out.write(row);
        }
    }

    int length() {
        return Math.multiplyExact(picture.width(), picture.layout().bytesPerPixel());
    }

    void read(int y, byte[] target, int offset) {
        read(y, target, offset, ByteOrder.BIG_ENDIAN);
    }

    private void read(int y, byte[] target, int offset, ByteOrder order) {
        picture.read(0, y, picture.width(), 1, samples);
        if (picture.layout().depth() == 8) {
            for (int i = 0; i < samples.length; i++) {
                target[offset + i] = (byte) samples[i];
            }
        } else {
            int high = order.equals(ByteOrder.BIG_ENDIAN) ? 0 : 1;
            for (int i = 0; i < samples.length; i++) {
                target[offset + 2 * i + high] = (byte) (samples[i] >> 8);
                target[offset + 2 * i + 1 - high] = (byte) samples[i];
            }
        }
    }
}
