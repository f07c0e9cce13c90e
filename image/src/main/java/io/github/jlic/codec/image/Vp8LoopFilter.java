package io.github.jlic.codec.image;

/** VP8's deblocking (RFC 6386, section 15). */
final class Vp8LoopFilter {
    /** The limits on the step across an edge, on those beside it, and on what counts as low variance. */
    record Strength(boolean simple, int level, int edgeLimit, int interiorLimit, int varianceLimit) {
        static Strength of(boolean simple, int unclamped, int sharpness) {
            int level = Math.clamp(unclamped, 0, 63);
            int interior = sharpness == 0 ? level : Math.min(level >> (sharpness > 4 ? 2 : 1), 9 - sharpness);
            interior = Math.max(1, interior);
            return new Strength(simple, level, 2 * level + interior, interior, level >= 40 ? 2 : level >= 15 ? 1 : 0);
        }
    }

    private Vp8LoopFilter() {}

    /** Smooths the left and top edges of a macroblock, and those of its 4x4 blocks if {@code inner}. */
    static void filter(Vp8Plane plane, int column, int row, Strength strength, boolean inner) {
        int corner = plane.index(column * plane.side, row * plane.side);
        for (int pass = 0; pass < 2 && strength.level > 0; pass++) {
            int across = pass == 0 ? 1 : plane.stride;
            int along = pass == 0 ? plane.stride : 1;
            boolean atBorder = (pass == 0 ? column : row) == 0;
            for (int edge = atBorder ? 4 : 0; edge < (inner ? plane.side : 4); edge += 4) {
                for (int i = 0; i < plane.side; i++) {
                    smooth(plane.samples, corner + edge * across + i * along, across, strength, edge == 0);
                }
            }
        }
    }

    /** The edge lies just before {@code at}. */
    private static void smooth(byte[] samples, int at, int step, Strength strength, boolean outer) {
        int near = difference(samples, at, at - step);
        int far = difference(samples, at - 2 * step, at + step);
        if (2 * Math.abs(near) + Math.abs(far) / 2 > strength.edgeLimit + (outer ? 4 : 0)) {
            return;
        }
        boolean nearestOnly = strength.simple;
        for (int i = 0; i < 3 && !strength.simple; i++) {
            int before = Math.abs(difference(samples, at - (i + 1) * step, at - (i + 2) * step));
            int after = Math.abs(difference(samples, at + i * step, at + (i + 1) * step));
            if (Math.max(before, after) > strength.interiorLimit) {
                return;
            }
            nearestOnly |= i == 0 && Math.max(before, after) > strength.varianceLimit;
        }
        int jump = signed(3 * near + (nearestOnly || outer ? signed(far) : 0));
        if (outer && !nearestOnly) {
            for (int i = 0; i < 3; i++) {
                int change = ((27 - 9 * i) * jump + 63) >> 7;
                add(samples, at - (i + 1) * step, change);
                add(samples, at + i * step, -change);
            }
            return;
        }
        int change = signed(jump + 4) >> 3;
        add(samples, at - step, signed(jump + 3) >> 3);
        add(samples, at, -change);
        if (!nearestOnly) {
            add(samples, at - 2 * step, (change + 1) >> 1);
            add(samples, at + step, -((change + 1) >> 1));
        }
    }

    private static int difference(byte[] samples, int a, int b) {
        return (samples[a] & 0xFF) - (samples[b] & 0xFF);
    }

    private static int signed(int value) {
        return Math.clamp(value, -128, 127);
    }

    static void add(byte[] samples, int at, int change) {
        samples[at] = (byte) Math.clamp((samples[at] & 0xFF) + change, 0, 255);
    }
}
