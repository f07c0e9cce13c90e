package io.github.jlic.bench.codecs;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import java.io.IOException;

/** One raw frame of planar 8-bit 4:4:4 YCbCr: BT.709, full range, rounded. */
final class Yuv {
    private static final double RED = 0.2126;
    private static final double BLUE = 0.0722;
    private static final double GREEN = 1 - RED - BLUE;

    private Yuv() {}

    static byte[] of(Picture rgb8) {
        int width = rgb8.width();
        int plane = width * rgb8.height();
        byte[] frame = new byte[3 * plane];
        for (int y = 0; y < rgb8.height(); y++) {
            int[] rgb = rgb8.read(0, y, width, 1);
            for (int x = 0, i = y * width; x < width; x++, i++) {
                double luma = RED * rgb[3 * x] + GREEN * rgb[3 * x + 1] + BLUE * rgb[3 * x + 2];
                frame[i] = (byte) sample(luma);
                frame[plane + i] = (byte) sample(128 + (rgb[3 * x + 2] - luma) / (2 - 2 * BLUE));
                frame[2 * plane + i] = (byte) sample(128 + (rgb[3 * x] - luma) / (2 - 2 * RED));
            }
        }
        return frame;
    }

    static Picture toPicture(byte[] frame, PictureLayout rgb8) throws IOException {
        int width = rgb8.width();
        int plane = width * rgb8.height();
        if (frame.length != 3 * plane) {
            throw new IOException(
                    "the decoder wrote " + frame.length + " bytes, but an 8-bit 4:4:4 frame has " + 3 * plane);
        }
        Picture picture = Picture.blank(rgb8);
        int[] rgb = new int[3 * width];
        for (int y = 0; y < rgb8.height(); y++) {
            for (int x = 0, i = y * width; x < width; x++, i++) {
                int luma = Byte.toUnsignedInt(frame[i]);
                double blue = luma + (Byte.toUnsignedInt(frame[plane + i]) - 128) * (2 - 2 * BLUE);
                double red = luma + (Byte.toUnsignedInt(frame[2 * plane + i]) - 128) * (2 - 2 * RED);
                rgb[3 * x] = sample(red);
                rgb[3 * x + 1] = sample((luma - RED * red - BLUE * blue) / GREEN);
                rgb[3 * x + 2] = sample(blue);
            }
            picture.write(0, y, width, 1, rgb);
        }
        return picture;
    }

    private static int sample(double value) {
        return Math.clamp(Math.round(value), 0, 255);
    }
}
