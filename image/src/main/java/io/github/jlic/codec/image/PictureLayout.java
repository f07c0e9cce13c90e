package io.github.jlic.codec.image;

import io.github.jlic.codec.image.ImageException.Reason;

/**
 * The size of a picture and the samples of each pixel.
 *
 * @param grey whether a pixel has one colour sample instead of red, green and blue
 * @param alpha whether straight (not premultiplied) alpha follows the colour
 * @param depth bits per sample, 8 or 16
 */
public record PictureLayout(int width, int height, boolean grey, boolean alpha, int depth) {
    /** The most pixels in a picture: with four samples each they still fit one array. */
    public static final long MAX_PIXELS = 500_000_000;

    private static final int MEBIBYTE = 1 << 20;

    /** Checks that the size is positive and the depth is 8 or 16. */
    public PictureLayout {
        if (width < 1 || height < 1) {
            throw new IllegalArgumentException("a picture cannot be " + width + "x" + height);
        }
        if (depth != 8 && depth != 16) {
            throw new IllegalArgumentException("the depth must be 8 or 16, not " + depth);
        }
    }

    /** Opaque 8-bit RGB. */
    public static PictureLayout rgb(int width, int height) {
        return new PictureLayout(width, height, false, false, 8);
    }

    /** The same samples at another size. */
    public PictureLayout withSize(int width, int height) {
        return new PictureLayout(width, height, grey, alpha, depth);
    }

    /** Colour samples per pixel, 1 or 3. This is also the index of the alpha channel. */
    public int colourChannels() {
        return grey ? 1 : 3;
    }

    /** All samples per pixel, 1 to 4. */
    public int channels() {
        return colourChannels() + (alpha ? 1 : 0);
    }

    /** White, or opaque: 255 or 65535. */
    public int maxSample() {
        return (1 << depth) - 1;
    }

    /** Width times height. */
    public long pixels() {
        return (long) width * height;
    }

    /** Memory per pixel. */
    public int bytesPerPixel() {
        return channels() * depth / 8;
    }

    /** Refuses a picture past {@link #MAX_PIXELS} or too large for the heap. Call it on sizes that come from a file. */
    public void requireFits() throws ImageException {
        requireFits(width, height, bytesPerPixel());
    }

    static void requireFits(int width, int height, int bytesPerPixel) throws ImageException {
        long pixels = (long) width * height;
        if (pixels > MAX_PIXELS) {
            throw new ImageException(
                    Reason.TOO_LARGE,
                    width + "x" + height + " is past the limit of " + MAX_PIXELS / 1_000_000 + " megapixels");
        }
        long heap = Runtime.getRuntime().maxMemory();
        if (pixels * bytesPerPixel > heap / 4 * 3) {
            throw new ImageException(
                    Reason.TOO_LARGE,
                    width + "x" + height + " needs " + pixels * bytesPerPixel / MEBIBYTE
                            + " MiB, too much for a Java heap of " + heap / MEBIBYTE + " MiB; raise it with -Xmx");
        }
    }
}
