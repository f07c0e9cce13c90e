package io.github.jlic.entropy.compressai;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.github.jlic.entropy.CorruptStreamException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Reads a stream that CompressAI's encoder wrote. Any method throws {@link CorruptStreamException} on a stream that
 * cannot be right. Not thread-safe.
 */
public final class Rans64Decoder {
    /** Enough for the distance between any two ints. */
    private static final int MAX_NIBBLES = 9;

    private final ByteBuffer words;
    private long state;

    /** Starts on a whole stream. */
    public Rans64Decoder(byte[] stream) {
        words = ByteBuffer.wrap(stream).order(LITTLE_ENDIAN);
        if (stream.length < Long.BYTES || stream.length % Integer.BYTES != 0) {
            throw new CorruptStreamException("the coded stream has an impossible length");
        }
        state = words.getLong();
        if (state < Rans64.LOWER) {
            throw new CorruptStreamException("the coded stream starts in an impossible state");
        }
    }

    /** Reads one symbol for each table index. */
    public int[] decode(List<Cdf> tables, int[] tableIndexes) {
        int[] symbols = new int[tableIndexes.length];
        for (int i = 0; i < symbols.length; i++) {
            symbols[i] = decode(tables.get(tableIndexes[i]));
        }
        return symbols;
    }

    /** Checks that the stream is used up and back in its first state, which fails if a wrong table has been used. */
    public void finish() {
        if (words.hasRemaining() || state != Rans64.LOWER) {
            throw new CorruptStreamException("the coded stream does not end where its symbols do");
        }
    }

    private int decode(Cdf table) {
        int position = (int) state & (Cdf.TOTAL - 1);
        int found = Arrays.binarySearch(table.cumulative, position);
        int slot = found >= 0 ? found : -found - 2;
        int start = table.cumulative[slot];
        advance((table.cumulative[slot + 1] - start) * (state >>> Cdf.PRECISION) + position - start);
        long symbol = table.offset + (slot == table.escape() ? escaped(slot) : slot);
        if (symbol != (int) symbol) {
            throw noInt();
        }
        return (int) symbol;
    }

    private long escaped(int escape) {
        long nibbles = nibble();
        if (nibbles > MAX_NIBBLES) {
            throw noInt();
        }
        long value = 0;
        for (int i = 0; i < nibbles; i++) {
            value |= nibble() << (i * Rans64.NIBBLE_BITS);
        }
        return value % 2 == 0 ? escape + value / 2 : -value / 2 - 1;
    }

    private long nibble() {
        long nibble = state & Rans64.NIBBLE_MASK;
        advance(state >>> Rans64.NIBBLE_BITS);
        return nibble;
    }

    private void advance(long next) {
        if (next >= Rans64.LOWER) {
            state = next;
        } else if (words.hasRemaining()) {
            state = next << Integer.SIZE | Integer.toUnsignedLong(words.getInt());
        } else {
            throw new CorruptStreamException("the coded stream ends before its symbols do");
        }
    }

    private static CorruptStreamException noInt() {
        return new CorruptStreamException("the coded stream holds a symbol that is no int");
    }
}
