package io.github.jlic.entropy;

import java.nio.ByteBuffer;

/**
 * Reads one rANS stream, in batches or symbol by symbol, however the encoder grouped them. Any method throws
 * {@link CorruptStreamException} on a stream that cannot be right. Not thread-safe.
 */
public final class RansDecoder {
    /** Followed by one spare word, as a word is fetched before it is known to be needed. */
    private final char[] words;

    private int position;
    private long state;
    private long otherState;

    /** Starts on a whole stream. */
    public RansDecoder(byte[] stream) {
        this(ByteBuffer.wrap(stream));
    }

    /** Starts on the remaining bytes of a buffer, which is left as it is. */
    public RansDecoder(ByteBuffer stream) {
        ByteBuffer bytes = stream.slice();
        if (bytes.remaining() < 2 * Rans.STATE_BYTES || bytes.remaining() % Character.BYTES != 0) {
            throw new CorruptStreamException("the coded stream has an impossible length");
        }
        state = readState(bytes);
        otherState = readState(bytes);
        words = new char[bytes.remaining() / Character.BYTES + 1];
        bytes.asCharBuffer().get(words, 0, words.length - 1);
    }

    private static long readState(ByteBuffer bytes) {
        long state = Byte.toUnsignedLong(bytes.get()) << Integer.SIZE | Integer.toUnsignedLong(bytes.getInt());
        if (state < Rans.LOWER) {
            throw new CorruptStreamException("the coded stream starts in an impossible state");
        }
        return state;
    }

    /** Reads one symbol for each table index. */
    public int[] decode(CdfTables tables, int[] tableIndexes) {
        int[] symbols = new int[tableIndexes.length];
        for (int i = 0; i < symbols.length; i++) {
            symbols[i] = decode(tables, tableIndexes[i]);
        }
        return symbols;
    }

    /** Reads one symbol, for callers whose choice of table depends on the symbol before. */
    public int decode(CdfTables tables, int table) {
        long x = state;
        int cumulative = (int) x & (Rans.TOTAL - 1);
        int slot = tables.lookup[table << CdfTables.LOOKUP_BITS | cumulative >>> CdfTables.LOOKUP_SHIFT];
        int range = tables.ranges[slot];
        while (cumulative - CdfTables.start(range) >= CdfTables.frequency(range)) {
            range = tables.ranges[++slot];
        }
        x = refill(CdfTables.frequency(range) * (x >>> Rans.PRECISION) + (cumulative - CdfTables.start(range)));
        state = otherState;
        otherState = x;
        int place = slot - tables.firstSlots[table];
        return place == tables.symbolCounts[table]
                ? decodeEscape(tables.firstSymbols[table], place)
                : tables.firstSymbols[table] + place;
    }

    /**
     * Checks that the stream is used up and back in the encoder's first state. That fails, but for a chance of about
     * 2^-48, if any symbol was read with another table than it was written with and the coder lost its way.
     */
    public void finish() {
        if (position != words.length - 1 || state != Rans.LOWER || otherState != Rans.LOWER) {
            throw new CorruptStreamException("the coded stream does not end where its symbols do");
        }
    }

    private long refill(long x) {
        if (position >= words.length) {
            throw new CorruptStreamException("the coded stream ends before its symbols do");
        }
        long low = (x - Rans.LOWER) >> 63;
        long refilled = x << (low & Rans.WORD_BITS) | (words[position] & low);
        position -= (int) low;
        return refilled;
    }

    private int decodeEscape(int firstSymbol, int symbolCount) {
        int extraBits = 0;
        while (extraBits <= Escape.MAX_EXTRA_BITS && decodeBit() == 0) {
            extraBits++;
        }
        long code = 1;
        for (int i = 0; i < extraBits; i++) {
            code = code << 1 | decodeBit();
        }
        long symbol = firstSymbol + Escape.slot(code, symbolCount);
        if (symbol != (int) symbol) {
            throw new CorruptStreamException("the coded stream holds a symbol that is no int");
        }
        return (int) symbol;
    }

    /** An escape's bits come from the state that has just given its slot. */
    private long decodeBit() {
        long bit = otherState & 1;
        otherState = refill(otherState >>> 1);
        return bit;
    }
}
