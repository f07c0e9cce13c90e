package io.github.jlic.entropy;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Writes one rANS stream. Add symbols in the order in which they will be decoded; since rANS works last to first,
 * nothing is coded before {@link #finish}. Not thread-safe.
 */
public final class RansEncoder {
    /** Symbols are coded in runs that need one check of the buffer's room. */
    private static final int RUN = 4096;

    private static final int MAX_ESCAPE_WORDS = 6;
    private static final int RENORMALISE_SHIFT = Rans.LOWER_BITS - Rans.PRECISION + Rans.WORD_BITS;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Batch(CdfTables tables, int[] tableIndexes, int[] symbols) {}

    private final List<Batch> batches = new ArrayList<>();
    private char[] words = new char[0];
    private int wordCount;

    // The two states take turns, so that the CPU can work on two symbols at once.
    private long state = Rans.LOWER;
    private long otherState = Rans.LOWER;

    /** Starts an empty stream. */
    public RansEncoder() {}

    /** Appends symbols, each with the table of the same position. The arrays must not change before {@link #finish}. */
    public void add(CdfTables tables, int[] tableIndexes, int[] symbols) {
        if (tableIndexes.length != symbols.length) {
            throw new IllegalArgumentException("each symbol needs one table index");
        }
        batches.add(new Batch(tables, tableIndexes, symbols));
    }

    /** Codes all that was added and returns the stream. */
    public byte[] finish() {
        while (!batches.isEmpty()) {
            Batch batch = batches.remove(batches.size() - 1);
            for (int end = batch.symbols().length; end > 0; end -= RUN) {
                int needed = wordCount + Math.min(end, RUN) * (1 + MAX_ESCAPE_WORDS);
                if (needed > words.length) {
                    words = Arrays.copyOf(words, Math.max(needed, 2 * words.length));
                }
                encode(batch, Math.max(0, end - RUN), end);
            }
        }
        ByteBuffer stream = ByteBuffer.allocate(2 * Rans.STATE_BYTES + wordCount * Character.BYTES);
        stream.put((byte) (otherState >>> Integer.SIZE)).putInt((int) otherState);
        stream.put((byte) (state >>> Integer.SIZE)).putInt((int) state);
        for (int i = wordCount - 1; i >= 0; i--) {
            stream.putChar(words[i]);
        }
        return stream.array();
    }

    private void encode(Batch batch, int from, int to) {
        CdfTables tables = batch.tables();
        int[] symbols = batch.symbols();
        int[] tableIndexes = batch.tableIndexes();
        char[] out = words;
        int count = wordCount;
        long x = state;
        long other = otherState;
        for (int i = to - 1; i >= from; i--) {
            int table = tableIndexes[i];
            int symbolCount = tables.symbolCounts[table];
            long place = (long) symbols[i] - tables.firstSymbols[table];
            if (place < 0 || place >= symbolCount) {
                wordCount = count;
                x = encodeEscape(x, Escape.code(place, symbolCount));
                count = wordCount;
                place = symbolCount;
            }
            int slot = tables.firstSlots[table] + (int) place;
            int range = tables.ranges[slot];
            long frequency = CdfTables.frequency(range);

            // Whether a word is due is unpredictable, so it is decided without a branch.
            long full = ((frequency << RENORMALISE_SHIFT) - 1 - x) >> 63;
            out[count] = (char) x;
            count -= (int) full;
            x >>>= full & Rans.WORD_BITS;

            long quotient = Math.multiplyHigh(x << CdfTables.RECIPROCAL_SHIFT, tables.reciprocals[slot]);
            long next = x + CdfTables.start(range) + quotient * (Rans.TOTAL - frequency);
            x = other;
            other = next;
        }
        wordCount = count;
        state = x;
        otherState = other;
    }

    private long encodeEscape(long x, long code) {
        int extraBits = Escape.extraBits(code);
        for (int bit = 0; bit <= 2 * extraBits; bit++) {
            if (x >= Rans.LOWER << (Rans.WORD_BITS - 1)) {
                words[wordCount++] = (char) x;
                x >>>= Rans.WORD_BITS;
            }
            x = x << 1 | (bit <= extraBits ? code >>> bit & 1 : 0);
        }
        return x;
    }
}
