package io.github.jlic.entropy;

import java.util.Arrays;
import java.util.List;

/** A numbered set of tables, laid out in flat arrays for the coders. Immutable; build it once and share it. */
public final class CdfTables {
    /** The decoder's search starts from the slot that the top bits of a cumulative frequency point to. */
    static final int LOOKUP_BITS = 9;

    static final int LOOKUP_SHIFT = Rans.PRECISION - LOOKUP_BITS;

    /** {@code multiplyHigh(x << 2, reciprocal)} is {@code x / frequency} for every x below 2^46. */
    static final int RECIPROCAL_SHIFT = 2;

    private final List<CdfTable> tables;

    // By table.
    final int[] firstSymbols;
    final int[] firstSlots;
    final int[] symbolCounts;

    // By slot, all tables end to end. A range is the cumulative frequency << 16 | the frequency.
    final int[] ranges;
    final long[] reciprocals;

    // By table << LOOKUP_BITS | bucket.
    final int[] lookup;

    /** Numbers {@code tables} from 0. */
    public CdfTables(List<CdfTable> tables) {
        this.tables = List.copyOf(tables);
        int count = tables.size();
        int[][] frequencies = tables.stream().map(CdfTable::frequencies).toArray(int[][]::new);
        firstSymbols = tables.stream().mapToInt(CdfTable::firstSymbol).toArray();
        firstSlots = new int[count];
        symbolCounts = new int[count];
        ranges = new int[Arrays.stream(frequencies).mapToInt(row -> row.length).sum()];
        reciprocals = new long[ranges.length];
        lookup = new int[count << LOOKUP_BITS];
        int slot = 0;
        for (int table = 0; table < count; table++) {
            firstSlots[table] = slot;
            symbolCounts[table] = frequencies[table].length - 1;
            int start = 0;
            int bucket = 0;
            for (int frequency : frequencies[table]) {
                ranges[slot] = start << Rans.PRECISION | frequency;
                reciprocals[slot] = ((1L << (Long.SIZE - RECIPROCAL_SHIFT)) + frequency - 1) / frequency;
                start += frequency;
                for (; bucket << LOOKUP_SHIFT < start; bucket++) {
                    lookup[table << LOOKUP_BITS | bucket] = slot;
                }
                slot++;
            }
        }
    }

    /** The tables in the order of their numbers. */
    public List<CdfTable> tables() {
        return tables;
    }

    static int start(int range) {
        return range >>> Rans.PRECISION;
    }

    static int frequency(int range) {
        return range & (Rans.TOTAL - 1);
    }
}
