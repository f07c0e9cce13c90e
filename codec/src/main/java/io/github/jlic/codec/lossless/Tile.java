package io.github.jlic.codec.lossless;

/** A rectangle of pixels with 1 to 4 channels, which is coded as one stream. */
public final class Tile {
    static final int CHANNEL_BITS = 16;

    /** Green is coded first, as it says most about the others. */
    private static final int[] COLOUR_ORDER = {1, 0, 2, 3};

    final int width;
    final int height;
    final int channels;
    final int depth;

    /**
     * Row after row from index 1, with the channels packed from the lowest bits up. Index 0 stays zero, and is what the
     * first pixel has for neighbours.
     */
    final long[] pixels;

    /** A tile of zeros. */
    public Tile(int width, int height, int channels, int depth) {
        this.width = width;
        this.height = height;
        this.channels = channels;
        this.depth = depth;
        pixels = new long[1 + width * height];
    }

    /** Fills one channel of a row that is still zero there. */
    public void setRow(int channel, int y, int[] samples) {
        int shift = CHANNEL_BITS * place(channel);
        int start = 1 + y * width;
        for (int i = 0; i < width; i++) {
            pixels[start + i] |= (long) samples[i] << shift;
        }
    }

    /** Fills {@code samples} from one channel of a row, starting at column {@code x}. */
    public void getRow(int channel, int x, int y, int[] samples) {
        int place = place(channel);
        int start = 1 + y * width + x;
        for (int i = 0; i < samples.length; i++) {
            samples[i] = sample(pixels[start + i], place);
        }
    }

    int maxSample() {
        return (1 << depth) - 1;
    }

    Tile blank() {
        return new Tile(width, height, channels, depth);
    }

    /** The sample at a place in the order of coding. */
    static int sample(long pixel, int place) {
        return (char) (pixel >>> (CHANNEL_BITS * place));
    }

    private int place(int channel) {
        return channels < 3 ? channel : COLOUR_ORDER[channel];
    }
}
