package io.github.jlic.entropy.compressai;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Writes a stream that CompressAI's decoder reads. */
public final class Rans64Encoder {
    private int[] words = new int[256];
    private int wordCount;
    private long state = Rans64.LOWER;

    private Rans64Encoder() {}

    /** Codes each symbol with the table that the index of the same position names. */
    public static byte[] encode(List<Cdf> tables, int[] tableIndexes, int[] symbols) {
        if (tableIndexes.length != symbols.length) {
            throw new IllegalArgumentException("each symbol needs one table index");
        }
        Rans64Encoder encoder = new Rans64Encoder();
        for (int i = symbols.length - 1; i >= 0; i--) {
            encoder.put(tables.get(tableIndexes[i]), symbols[i]);
        }
        return encoder.finish();
    }

    private void put(Cdf table, int symbol) {
        long slot = (long) symbol - table.offset;
        if (slot < 0 || slot >= table.escape()) {
            putRaw(slot < 0 ? -2 * slot - 1 : 2 * (slot - table.escape()));
            slot = table.escape();
        }
        int start = table.cumulative[(int) slot];
        putRange(start, table.cumulative[(int) slot + 1] - start, Cdf.PRECISION);
    }

    private void putRaw(long value) {
        int nibbles = (Long.SIZE - Long.numberOfLeadingZeros(value) + Rans64.NIBBLE_BITS - 1) / Rans64.NIBBLE_BITS;
        for (int i = nibbles - 1; i >= 0; i--) {
            putRange((int) (value >>> (i * Rans64.NIBBLE_BITS)) & Rans64.NIBBLE_MASK, 1, Rans64.NIBBLE_BITS);
        }
        putRange(nibbles, 1, Rans64.NIBBLE_BITS);
    }

    private void putRange(int start, int frequency, int bits) {
        if (state >>> (Rans64.STATE_BITS - bits) >= frequency) {
            if (wordCount == words.length) {
                words = Arrays.copyOf(words, 2 * wordCount);
            }
            words[wordCount++] = (int) state;
            state >>>= Integer.SIZE;
        }
        state = ((state / frequency) << bits) + state % frequency + start;
    }

    private byte[] finish() {
        ByteBuffer stream =
                ByteBuffer.allocate(Long.BYTES + wordCount * Integer.BYTES).order(LITTLE_ENDIAN);
        stream.putLong(state);
        for (int i = wordCount - 1; i >= 0; i--) {
            stream.putInt(words[i]);
        }
        return stream.array();
    }
}
