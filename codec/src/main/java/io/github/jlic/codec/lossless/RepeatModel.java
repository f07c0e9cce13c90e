package io.github.jlic.codec.lossless;

/**
 * Offers earlier pixels that the next one may equal, one yes-or-no decision each: what followed the same surroundings
 * before, as in text and patterns, and the nearest neighbours, as in flat areas.
 */
final class RepeatModel {
    static final long MIX = 0x9E3779B97F4A7C15L;
    private static final int TABLE_BITS = 16;
    private static final int OFFERS = 5;
    private static final int LENGTH_LEVELS = 4;

    private final long[] pixels;
    private final int width;
    private final Flags flags = new Flags((OFFERS * LENGTH_LEVELS) << 8);

    /** By pixel: a hash of it and the seven before it. */
    private final int[] trails;

    // By hash of a wide, a near and a close neighbourhood: the last pixel that had it.
    private final int[] wide = new int[1 << TABLE_BITS];
    private final int[] near = new int[1 << TABLE_BITS];
    private final int[] close = new int[1 << TABLE_BITS];

    /** The colours that the present pixel is known not to have. */
    final long[] refused = new long[OFFERS];

    int refusedCount;

    // How far back the stretch being copied lies, and for how many pixels it has been right.
    private int distance = 1;
    private int length;
    private long copied;
    private long nearColour;
    private long closeColour;

    RepeatModel(Tile tile) {
        pixels = tile.pixels;
        width = tile.width;
        trails = new int[pixels.length];
    }

    /** Codes whether the pixel at the cursor is one on offer, and if so sets it. */
    boolean code(SymbolCoder coder, Cursor at) {
        int here = at.here;
        long w = pixels[at.w];
        long n = pixels[at.n];
        long closeKey = w * MIX + n;
        long nearKey =
                (((closeKey * MIX + pixels[at.nw]) * MIX + pixels[at.ne]) * MIX + pixels[at.ww]) * MIX + pixels[at.nn];
        long wideKey = (trails[here - 1] * MIX + trailAbove(here, 1)) * MIX + trailAbove(here, 2);
        int seen = swap(wide, wideKey, here);
        if (length < 16 && seen > 0 && trails[seen - 1] == trails[here - 1]) {
            distance = here - seen;
        }
        copied = pixels[here - distance];
        nearColour = recall(near, nearKey, at);
        closeColour = recall(close, closeKey, at);

        refusedCount = 0;
        boolean found = (length > 0 && offer(coder, at, 0, copied))
                || offer(coder, at, 1, nearColour)
                || offer(coder, at, 2, closeColour)
                || offer(coder, at, 3, w)
                || offer(coder, at, 4, n);
        return found;
    }

    /** Takes in the pixel at the cursor, however it was coded. */
    void learn(Cursor at) {
        long pixel = pixels[at.here];
        length = pixel == copied ? length + 1 : 0;
        trails[at.here] = (trails[at.here - 1] << 4) + (int) ((pixel * MIX) >>> 32);
    }

    private int trailAbove(int here, int rows) {
        return trails[Math.max(0, Math.min(here - 1, here - rows * width + 3))];
    }

    /** What came after this neighbourhood last time, or the west pixel if the slot held something else. */
    private long recall(int[] table, long key, Cursor at) {
        int seen = swap(table, key, at.here);
        return seen > 0 && pixels[seen - 1] == pixels[at.here - 1] ? pixels[seen] : pixels[at.w];
    }

    private static int swap(int[] table, long key, int here) {
        int slot = (int) ((key * MIX) >>> (Long.SIZE - TABLE_BITS));
        int seen = table[slot];
        table[slot] = here;
        return seen;
    }

    private boolean offer(SymbolCoder coder, Cursor at, int source, long colour) {
        for (int i = 0; i < refusedCount; i++) {
            if (refused[i] == colour) {
                return false;
            }
        }
        int context = source * LENGTH_LEVELS + (length < 1 ? 0 : length < 8 ? 1 : length < 64 ? 2 : 3);
        context = 2 * context + (colour == nearColour ? 1 : 0);
        context = 2 * context + (colour == closeColour ? 1 : 0);
        context = 2 * context + (colour == pixels[at.w] ? 1 : 0);
        context = 2 * context + (colour == pixels[at.n] ? 1 : 0);
        context = 2 * context + (colour == pixels[at.ne] ? 1 : 0);
        context = 2 * context + (pixels[at.nw] == pixels[at.w] ? 1 : 0);
        context = 2 * context + (pixels[at.nw] == pixels[at.n] ? 1 : 0);
        context = 2 * context + (pixels[at.ww] == pixels[at.w] ? 1 : 0);
        if (flags.code(coder, context, pixels[at.here] == colour)) {
            pixels[at.here] = colour;
            return true;
        }
        refused[refusedCount++] = colour;
        return false;
    }
}
