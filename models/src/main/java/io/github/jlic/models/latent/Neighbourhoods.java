package io.github.jlic.models.latent;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Tensor;
import java.util.stream.IntStream;

/**
 * A latent that is being decoded on the Java heap, and the twelve positions of a 5x5 window that come before its centre.
 * What is not decoded yet, or lies outside, is zero. Positions are row-major indexes.
 */
final class Neighbourhoods {
    static final int SIZE = 5;
    static final int REACH = SIZE / 2;
    static final int TAPS = SIZE * SIZE / 2;

    private final Extent extent;
    private final float[] decoded;

    Neighbourhoods(Extent extent) {
        if (extent.batch() != 1) {
            throw new IllegalArgumentException("an autoregressive model codes one image at a time");
        }
        this.extent = extent;
        decoded = new float[extent.count()];
    }

    /** The neighbours of every position of a whole map, in the order tap, channel. */
    static Tensor ofAll(Tensor map) {
        Extent extent = map.extent();
        Tensor padded = Maps.pad(map, REACH, REACH, REACH, 0);
        return Tensor.concat(
                1,
                IntStream.range(0, TAPS)
                        .mapToObj(tap -> Maps.crop(padded, tap / SIZE, tap % SIZE, extent.height(), extent.width()))
                        .toList());
    }

    /** Some positions of an interleaved map, as a map of one row. */
    static Tensor pick(float[] map, int channels, int[] positions) {
        float[] packed = new float[positions.length * channels];
        for (int i = 0; i < positions.length; i++) {
            System.arraycopy(map, positions[i] * channels, packed, i * channels, channels);
        }
        return Tensor.ofInterleaved(packed, new Extent(1, channels, 1, positions.length));
    }

    /** The neighbours of some positions, as a map of one row. */
    Tensor of(int[] positions) {
        int channels = extent.channels();
        int width = extent.width();
        float[] taps = new float[positions.length * TAPS * channels];
        for (int i = 0; i < positions.length; i++) {
            for (int tap = 0; tap < TAPS; tap++) {
                int row = positions[i] / width + tap / SIZE - REACH;
                int column = positions[i] % width + tap % SIZE - REACH;
                if (row >= 0 && column >= 0 && column < width) {
                    System.arraycopy(
                            decoded, (row * width + column) * channels, taps, (i * TAPS + tap) * channels, channels);
                }
            }
        }
        return Tensor.ofInterleaved(taps, new Extent(1, TAPS * channels, 1, positions.length));
    }

    /** Records the packed values of some positions. */
    void put(int[] positions, float[] packed) {
        int channels = extent.channels();
        for (int i = 0; i < positions.length; i++) {
            System.arraycopy(packed, i * channels, decoded, positions[i] * channels, channels);
        }
    }

    Tensor whole() {
        return Tensor.ofInterleaved(decoded, extent);
    }
}
