package io.github.jlic.codec.image;

import java.util.Arrays;

/** Luma or one chroma of a VP8 frame, built by prediction and residual (RFC 6386, sections 12 and 14). */
final class Vp8Plane {
    // Whole macroblocks have the first four modes.
    static final int MEAN = 0;
    static final int TRUE_MOTION = 1;
    static final int VERTICAL = 2;
    static final int HORIZONTAL = 3;
    static final int DOWN_RIGHT = 4;
    static final int VERTICAL_RIGHT = 5;
    static final int DOWN_LEFT = 6;
    static final int VERTICAL_LEFT = 7;
    static final int HORIZONTAL_DOWN = 8;
    static final int HORIZONTAL_UP = 9;

    /** Of a macroblock. */
    final int side;

    final int stride;

    /** With a row above and a column to the left, which hold what the format predicts from there. */
    final byte[] samples;

    private final int width;

    /** Around a 4x4 block: up its left side from 1, the corner at 5, then 8 along the top. Both ends are repeated. */
    private final int[] edge = new int[15];

    Vp8Plane(int columns, int rows, int side) {
        this.side = side;
        width = columns * side;
        stride = width + 1;
        samples = new byte[stride * (rows * side + 1)];
        Arrays.fill(samples, (byte) 129);
        Arrays.fill(samples, 0, stride, (byte) 127);
    }

    int index(int x, int y) {
        return (y + 1) * stride + x + 1;
    }

    int get(int x, int y) {
        return samples[index(x, y)] & 0xFF;
    }

    void predictMacroblock(int left, int top, int mode) {
        int sum = 0;
        for (int i = 0; i < side; i++) {
            sum += (top > 0 ? get(left + i, top - 1) : 0) + (left > 0 ? get(left - 1, top + i) : 0);
        }
        int count = (top > 0 ? side : 0) + (left > 0 ? side : 0);
        int mean = count == 0 ? 128 : (sum + count / 2) / count;
        int corner = get(left - 1, top - 1);
        for (int y = top; y < top + side; y++) {
            for (int x = left; x < left + side; x++) {
                samples[index(x, y)] = (byte)
                        switch (mode) {
                            case MEAN -> mean;
                            case VERTICAL -> get(x, top - 1);
                            case HORIZONTAL -> get(left - 1, y);
                            default -> Math.clamp(get(x, top - 1) + get(left - 1, y) - corner, 0, 255);
                        };
            }
        }
    }

    void predictBlock(int left, int top, int mode) {
        // What lies right of a macroblock is not decoded yet, so the row above the macroblock stands in.
        int rowAboveRight = (left % side == side - 4 ? top - top % side : top) - 1;
        edge[5] = get(left - 1, top - 1);
        for (int i = 0; i < 4; i++) {
            edge[4 - i] = get(left - 1, top + i);
            edge[6 + i] = get(left + i, top - 1);
            edge[10 + i] = get(Math.min(left + 4 + i, width - 1), rowAboveRight);
        }
        edge[0] = edge[1];
        edge[14] = edge[13];
        for (int i = 0; i < 16; i++) {
            samples[index(left + i % 4, top + i / 4)] = (byte) predict(mode, i % 4, i / 4);
        }
    }

    private int predict(int mode, int x, int y) {
        return switch (mode) {
            case MEAN -> (edge[1] + edge[2] + edge[3] + edge[4] + edge[6] + edge[7] + edge[8] + edge[9] + 4) >> 3;
            case TRUE_MOTION -> Math.clamp(edge[6 + x] + edge[4 - y] - edge[5], 0, 255);
            case VERTICAL -> around(6 + x);
            case HORIZONTAL -> around(4 - y);
            case DOWN_RIGHT -> around(5 + x - y);
            case DOWN_LEFT -> around(7 + x + y);
            case VERTICAL_RIGHT -> x == 0 && y > 1 ? around(6 - y) : atHalf(11 + 2 * x - y);
            case VERTICAL_LEFT -> x == 3 && y > 1 ? around(9 + y) : atHalf(13 + 2 * x + y);
            case HORIZONTAL_DOWN -> y == 0 && x > 1 ? around(4 + x) : atHalf(9 + x - 2 * y);
            default -> x + 2 * y > 5 ? edge[1] : atHalf(7 - x - 2 * y);
        };
    }

    private int around(int i) {
        return (edge[i - 1] + 2 * edge[i] + edge[i + 1] + 2) >> 2;
    }

    /** The edge at a position counted in half samples. */
    private int atHalf(int halves) {
        int i = halves / 2;
        return halves % 2 == 0 ? around(i) : (edge[i] + edge[i + 1] + 1) >> 1;
    }

    /** Adds the inverse DCT of a block's coefficients, which it overwrites. */
    void addResidual(int left, int top, int[] block) {
        for (int i = 0; i < 4; i++) {
            inverseDct(block, i, 4);
        }
        for (int y = 0; y < 4; y++) {
            inverseDct(block, 4 * y, 1);
            for (int x = 0; x < 4; x++) {
                Vp8LoopFilter.add(samples, index(left + x, top + y), (block[4 * y + x] + 4) >> 3);
            }
        }
    }

    private static void inverseDct(int[] block, int at, int step) {
        int sum = block[at] + block[at + 2 * step];
        int difference = block[at] - block[at + 2 * step];
        int first = block[at + step];
        int third = block[at + 3 * step];
        int outer = first + ((first * 20_091) >> 16) + ((third * 35_468) >> 16);
        int inner = ((first * 35_468) >> 16) - third - ((third * 20_091) >> 16);
        block[at] = sum + outer;
        block[at + step] = difference + inner;
        block[at + 2 * step] = difference - inner;
        block[at + 3 * step] = sum - outer;
    }
}
