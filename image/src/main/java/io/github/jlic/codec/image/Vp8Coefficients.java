package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Vp8Header.Segment;
import io.github.jlic.codec.image.Vp8Header.Steps;
import java.util.Arrays;

/** Reads the coefficients of VP8 macroblocks, in raster order (RFC 6386, section 13). */
final class Vp8Coefficients {
    /** Sixteen of luma, and four of each chroma. */
    private static final int BLOCKS = 24;

    private static final int[] ZIGZAG = {0, 1, 4, 8, 5, 2, 3, 6, 9, 12, 13, 10, 7, 11, 14, 15};
    private static final int[] BANDS = {0, 1, 2, 3, 6, 4, 5, 6, 6, 6, 6, 6, 6, 6, 6, 7, 0};
    private static final int[][] EXTRA_BITS = {
        {159},
        {165, 145},
        {173, 148, 140},
        {176, 155, 140, 135},
        {180, 157, 141, 134, 130},
        {254, 254, 243, 230, 196, 177, 153, 140, 133, 130, 129}
    };

    // The kinds of block.
    private static final int LUMA_WITHOUT_MEAN = 0;
    private static final int MEANS = 1;
    private static final int CHROMA = 2;
    private static final int LUMA = 3;

    /** The lanes along a side of a macroblock are four of luma, two of each chroma, and this. */
    private static final int MEANS_LANE = 8;

    private final byte[] probabilities;
    private final int[][] blocks = new int[BLOCKS][16];
    private final int[] means = new int[16];

    /** In each lane, 1 if the block before had coefficients. */
    private final int[][] above;

    private final int[] left = new int[MEANS_LANE + 1];

    Vp8Coefficients(byte[] probabilities, int columns) {
        this.probabilities = probabilities;
        above = new int[columns][MEANS_LANE + 1];
    }

    /** Of the last macroblock that was read. */
    int[] block(int index) {
        return blocks[index];
    }

    /** Returns a bit for each block that has a residual. A macroblock that is not split codes its means apart. */
    int read(Vp8Bits in, int column, Segment segment, boolean split, boolean skipped) {
        int[] top = above[column];
        if (column == 0) {
            Arrays.fill(left, 0);
        }
        if (skipped) {
            Arrays.fill(top, 0, split ? MEANS_LANE : top.length, 0);
            Arrays.fill(left, 0, split ? MEANS_LANE : left.length, 0);
            return 0;
        }
        if (!split) {
            int end = readBlock(in, MEANS, top[MEANS_LANE] + left[MEANS_LANE], segment.means(), means);
            top[MEANS_LANE] = left[MEANS_LANE] = end > 0 ? 1 : 0;
            inverseHadamard(means);
        }
        int coded = 0;
        for (int i = 0; i < BLOCKS; i++) {
            boolean luma = i < 16;
            int x = luma ? i % 4 : 4 + (i - 16) / 4 * 2 + i % 2;
            int y = luma ? i / 4 : 4 + (i - 16) / 2;
            int kind = !luma ? CHROMA : split ? LUMA : LUMA_WITHOUT_MEAN;
            int end = readBlock(in, kind, top[x] + left[y], luma ? segment.luma() : segment.chroma(), blocks[i]);
            top[x] = left[y] = end > first(kind) ? 1 : 0;
            if (kind == LUMA_WITHOUT_MEAN) {
                blocks[i][0] = (means[i] + 3) >> 3;
            }
            coded |= end > 1 || blocks[i][0] != 0 ? 1 << i : 0;
        }
        return coded;
    }

    private static int first(int kind) {
        return kind == LUMA_WITHOUT_MEAN ? 1 : 0;
    }

    /** Returns the position at which the block ends. */
    private int readBlock(Vp8Bits in, int kind, int neighbours, Steps steps, int[] block) {
        Arrays.fill(block, 0);
        int context = neighbours;
        boolean mayEnd = true;
        for (int i = first(kind); i < 16; i++) {
            int at = ((kind * 8 + BANDS[i]) * 3 + context) * 11;
            if (mayEnd && !in.bit(probabilities[at])) {
                return i;
            }
            int magnitude = readMagnitude(in, at);
            mayEnd = magnitude != 0;
            context = Math.min(2, magnitude);
            if (magnitude != 0) {
                block[ZIGZAG[i]] = (short) ((in.flag() ? -magnitude : magnitude) * (i == 0 ? steps.dc() : steps.ac()));
            }
        }
        return 16;
    }

    private int readMagnitude(Vp8Bits in, int at) {
        if (!in.bit(probabilities[at + 1])) {
            return 0;
        } else if (!in.bit(probabilities[at + 2])) {
            return 1;
        } else if (!in.bit(probabilities[at + 3])) {
            return in.bit(probabilities[at + 4]) ? 3 + in.digit(probabilities[at + 5]) : 2;
        }
        int pair = in.bit(probabilities[at + 6]) ? 1 + in.digit(probabilities[at + 8]) : 0;
        int category = 2 * pair + in.digit(probabilities[at + (pair == 0 ? 7 : 8 + pair)]);
        int extra = 0;
        for (int probability : EXTRA_BITS[category]) {
            extra = 2 * extra + in.digit(probability);
        }
        return 3 + (2 << category) + extra;
    }

    private static void inverseHadamard(int[] block) {
        for (int i = 0; i < 8; i++) {
            int at = i < 4 ? i : 4 * (i - 4);
            int step = i < 4 ? 4 : 1;
            int outerSum = block[at] + block[at + 3 * step];
            int innerSum = block[at + step] + block[at + 2 * step];
            int outerDifference = block[at] - block[at + 3 * step];
            int innerDifference = block[at + step] - block[at + 2 * step];
            block[at] = outerSum + innerSum;
            block[at + step] = outerDifference + innerDifference;
            block[at + 2 * step] = outerSum - innerSum;
            block[at + 3 * step] = outerDifference - innerDifference;
        }
    }
}
