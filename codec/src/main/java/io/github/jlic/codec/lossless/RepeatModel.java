package io.github.jlic.codec.lossless;

/**
 * Offers colours that the next pixel may have, one yes-or-no decision each: what followed the same surroundings before,
 * as in text and patterns, and what the nearest neighbours suggest, as in flat areas and ramps.
 */
final class RepeatModel {
    static final long MIX = 0x9E3779B97F4A7C15L;

    private static final int MAX_TABLE_BITS = 17;
    private static final int OFFERS = 6;
    private static final int LENGTH_LEVELS = 5;

    /** A stretch that has been right for so long is not left for one with the same wide, or vast, neighbourhood. */
    private static final int TRUSTED_OVER_WIDE = 8;

    private static final int TRUSTED_OVER_VAST = 32;

    private final Tile tile;
    private final long[] pixels;
    private final int maxSample;
    private final Flags flags = new Flags((OFFERS * LENGTH_LEVELS) << 8);

    /** By pixel: a hash of it and the 31 before it, whose lowest 16 bits depend on the last 8 alone. */
    private final long[] trails;

    // By hash of four neighbourhoods of falling size: the last pixel that had it.
    private final int[] vast;
    private final int[] wide;
    private final int[] near;
    private final int[] close;
    private final int slotShift;

    /** The colours that the present pixel is known not to have. */
    final long[] refused = new long[OFFERS];

    int refusedCount;

    // How far back the stretch being copied lies, and for how many pixels it has been right.
    private int distance = 1;
    private int length;
    private long copied;
    private long nearColour;
    private long closeColour;

    RepeatModel(Tile tile, int maxSample) {
        this.tile = tile;
        this.maxSample = maxSample;
        pixels = tile.pixels;
        trails = new long[pixels.length];
        int tableBits = Math.min(MAX_TABLE_BITS, 34 - Integer.numberOfLeadingZeros(tile.width * tile.height));
        slotShift = Long.SIZE - tableBits;
        vast = new int[1 << tableBits];
        wide = new int[1 << tableBits];
        near = new int[1 << tableBits];
        close = new int[1 << tableBits];
    }

    /** Codes whether the pixel at the cursor is one on offer, and if so sets it. */
    boolean code(SymbolCoder coder, Cursor at) {
        followStretch(at.here);
        long w = pixels[at.w];
        long n = pixels[at.n];
        long closeKey = mix(w, n);
        long nearKey = mix(mix(mix(mix(closeKey, pixels[at.nw]), pixels[at.ne]), pixels[at.ww]), pixels[at.nn]);
        nearColour = recall(near, nearKey, at);
        closeColour = recall(close, closeKey, at);
        refusedCount = 0;
        return (length > 0 && offer(coder, at, 0, copied))
                || offer(coder, at, 1, nearColour)
                || offer(coder, at, 2, closeColour)
                || offer(coder, at, 3, w)
                || offer(coder, at, 4, n)
                || offer(coder, at, 5, ramp(w, n, pixels[at.nw]));
    }

    /** Takes in the pixel at the cursor, however it was coded. */
    void learn(Cursor at) {
        long pixel = pixels[at.here];
        length = pixel == copied ? length + 1 : 0;
        trails[at.here] = (trails[at.here - 1] << 2) + ((pixel * MIX) >>> 32);
    }

    /** Fills a row from the one that lies so many rows above it. */
    void copyRow(int y, int rowsUp) {
        int start = 1 + y * tile.width;
        distance = rowsUp * tile.width;
        length = TRUSTED_OVER_WIDE;
        System.arraycopy(pixels, start - distance, pixels, start, tile.width);
        System.arraycopy(trails, start - distance, trails, start, tile.width);
    }

    private void followStretch(int here) {
        long west = trails[here - 1];
        long above = trailAbove(here, 1);
        long higher = trailAbove(here, 2);
        int seenVast = swap(vast, mix(mix(west, above), higher), here);
        int seenWide = swap(wide, (west << 48) | ((above & 0xFFFF) << 16) | (higher & 0xFFFF), here);
        if (length < TRUSTED_OVER_VAST && seenVast > 0 && trails[seenVast - 1] == west) {
            distance = here - seenVast;
        } else if (length < TRUSTED_OVER_WIDE && seenWide > 0 && (char) trails[seenWide - 1] == (char) west) {
            distance = here - seenWide;
        }
        copied = pixels[here - distance];
    }

    private long trailAbove(int here, int rows) {
        return trails[Math.max(0, Math.min(here - 1, here - rows * tile.width + 3))];
    }

    /** What came after this neighbourhood last time, or the west pixel if the slot held something else. */
    private long recall(int[] table, long key, Cursor at) {
        int seen = swap(table, key, at.here);
        return seen > 0 && pixels[seen - 1] == pixels[at.here - 1] ? pixels[seen] : pixels[at.w];
    }

    private int swap(int[] table, long key, int here) {
        int slot = (int) ((key * MIX) >>> slotShift);
        int seen = table[slot];
        table[slot] = here;
        return seen;
    }

    private static long mix(long hash, long next) {
        return hash * MIX + next;
    }

    private long ramp(long w, long n, long nw) {
        long colour = 0;
        for (int channel = 0; channel < tile.channels; channel++) {
            int sample = Tile.sample(w, channel) + Tile.sample(n, channel) - Tile.sample(nw, channel);
            colour |= (long) Math.max(0, Math.min(maxSample, sample)) << (Tile.CHANNEL_BITS * channel);
        }
        return colour;
    }

    private boolean offer(SymbolCoder coder, Cursor at, int source, long colour) {
        for (int i = 0; i < refusedCount; i++) {
            if (refused[i] == colour) {
                return false;
            }
        }
        int context =
                source * LENGTH_LEVELS + (length < 1 ? 0 : length < 8 ? 1 : length < 32 ? 2 : length < 256 ? 3 : 4);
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
