package io.github.jlic.codec.correction;

import static io.github.jlic.codec.lossless.CoefficientCoder.SIDE;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * An orthonormal DCT across the colours, the rows and the columns of a tile's blocks. Samples and coefficients lie alike:
 * by channel, then by position or frequency in a block, then by block. So each step adds up whole planes.
 */
record BlockTransform(int width, int height, int channels) {
    int columns() {
        return Math.ceilDiv(width, SIDE);
    }

    int rows() {
        return Math.ceilDiv(height, SIDE);
    }

    float[] blank() {
        return new float[channels * SIDE * SIDE * columns() * rows()];
    }

    int index(int channel, int x, int y) {
        return (((channel * SIDE + y % SIDE) * SIDE + x % SIDE) * rows() + y / SIDE) * columns() + x / SIDE;
    }

    /** The coefficients of samples, or the samples of coefficients, times a gain. */
    float[] apply(float[] values, boolean inverse, double gain) {
        float[][] planes = new float[channels * SIDE * SIDE][];
        int blocks = columns() * rows();
        Arrays.setAll(planes, plane -> Arrays.copyOfRange(values, plane * blocks, (plane + 1) * blocks));
        float[][] done = along(
                along(along(planes, 1, SIDE, inverse, gain), SIDE, SIDE, inverse, 1),
                SIDE * SIDE,
                channels,
                inverse,
                1);
        FloatBuffer joined = FloatBuffer.wrap(blank());
        Stream.of(done).forEach(joined::put);
        return joined.array();
    }

    private static float[][] along(float[][] planes, int stride, int size, boolean inverse, double gain) {
        float[][] result = new float[planes.length][planes[0].length];
        for (int plane = 0; plane < planes.length; plane++) {
            int output = plane / stride % size;
            for (int input = 0; input < size; input++) {
                double weight = gain * (inverse ? basis(input, output, size) : basis(output, input, size));
                addTimes((float) weight, planes[plane + (input - output) * stride], result[plane]);
            }
        }
        return result;
    }

    private static double basis(int frequency, int position, int size) {
        return Math.sqrt((frequency == 0 ? 1.0 : 2.0) / size)
                * StrictMath.cos(Math.PI * (position + 0.5) * frequency / size);
    }

    private static void addTimes(float weight, float[] terms, float[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += weight * terms[i];
        }
    }
}
