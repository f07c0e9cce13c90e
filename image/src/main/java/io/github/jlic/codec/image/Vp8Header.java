package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Vp8LoopFilter.Strength;
import java.util.Arrays;

/** The settings at the start of a VP8 key frame's first partition (RFC 6386, section 19.2). */
final class Vp8Header {
    private static final int SEGMENTS = 4;

    /** The quantiser's steps for the first coefficient of a block and for the others. */
    record Steps(int dc, int ac) {}

    /** What the macroblocks of a segment share. Those predicted in 4x4 blocks have a filter of their own. */
    record Segment(Steps luma, Steps means, Steps chroma, Strength wholeFilter, Strength splitFilter) {}

    final int partitions;
    final byte[] tokenProbabilities = Vp8Tables.TOKENS.clone();

    private final Segment[] segments = new Segment[SEGMENTS];
    private final int[] segmentProbabilities = new int[SEGMENTS - 1];
    private final boolean hasSegmentMap;
    private final boolean hasSkips;
    private final int skipProbability;

    Vp8Header(Vp8Bits in) {
        // The colour space and clamping flags, which libwebp passes over.
        in.number(2);
        boolean segmented = in.flag();
        hasSegmentMap = segmented && in.flag();
        boolean absolute = segmented;
        int[] quantisers = new int[SEGMENTS];
        int[] levels = new int[SEGMENTS];
        if (segmented && in.flag()) {
            absolute = in.flag();
            Arrays.setAll(quantisers, _ -> in.optionalSigned(7));
            Arrays.setAll(levels, _ -> in.optionalSigned(6));
        }
        Arrays.setAll(segmentProbabilities, _ -> hasSegmentMap && in.flag() ? in.number(8) : 255);

        boolean simple = in.flag();
        int frameLevel = in.number(6);
        int sharpness = in.number(3);
        // Four by reference frame and four by mode. A key frame uses the first of each.
        int[] levelChanges = new int[8];
        boolean changesLevels = in.flag();
        if (changesLevels && in.flag()) {
            Arrays.setAll(levelChanges, _ -> in.optionalSigned(6));
        }
        partitions = 1 << in.number(2);

        int frameQuantiser = in.number(7);
        int[] changes = new int[5];
        Arrays.setAll(changes, _ -> in.optionalSigned(4));
        for (int i = 0; i < SEGMENTS; i++) {
            int q = quantisers[i] + (absolute ? 0 : frameQuantiser);
            int level = levels[i] + (absolute ? 0 : frameLevel) + levelChanges[0];
            segments[i] = new Segment(
                    new Steps(dc(q + changes[0]), ac(q)),
                    new Steps(2 * dc(q + changes[1]), Math.max(8, ac(q + changes[2]) * 155 / 100)),
                    new Steps(Math.min(132, dc(q + changes[3])), ac(q + changes[4])),
                    Strength.of(simple, frameLevel == 0 ? 0 : level, sharpness),
                    Strength.of(simple, frameLevel == 0 ? 0 : level + levelChanges[4], sharpness));
        }

        // Whether later frames keep the probabilities.
        in.flag();
        for (int i = 0; i < tokenProbabilities.length; i++) {
            if (in.bit(Vp8Tables.TOKENS_KEPT[i])) {
                tokenProbabilities[i] = (byte) in.number(8);
            }
        }
        hasSkips = in.flag();
        skipProbability = hasSkips ? in.number(8) : 0;
    }

    Segment readSegment(Vp8Bits in) {
        if (!hasSegmentMap) {
            return segments[0];
        }
        int half = in.digit(segmentProbabilities[0]);
        return segments[2 * half + in.digit(segmentProbabilities[1 + half])];
    }

    /** Whether the next macroblock has no coefficients. */
    boolean readSkip(Vp8Bits in) {
        return hasSkips && in.bit(skipProbability);
    }

    private static int dc(int index) {
        return Vp8Tables.DC_STEPS[Math.clamp(index, 0, 127)];
    }

    private static int ac(int index) {
        return Vp8Tables.AC_STEPS[Math.clamp(index, 0, 127)];
    }
}
