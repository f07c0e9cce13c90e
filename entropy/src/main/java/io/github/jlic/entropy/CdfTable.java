package io.github.jlic.entropy;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * A distribution over all ints with 16-bit probabilities: one slot for each symbol of a range, and a last slot, the
 * escape, for every other symbol.
 */
public final class CdfTable {
    /** What the frequencies of a table add up to. */
    public static final int TOTAL = Rans.TOTAL;

    private final int firstSymbol;
    private final int[] frequencies;

    /**
     * Creates a table from its integers.
     *
     * @param firstSymbol the symbol of slot 0
     * @param frequencies of each symbol and then of the escape: at least two, all positive, adding up to {@link #TOTAL}
     */
    public CdfTable(int firstSymbol, int[] frequencies) {
        if (frequencies.length < 2 || (long) firstSymbol + frequencies.length > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("a table needs a range of int symbols and an escape");
        }
        long total = 0;
        for (int frequency : frequencies) {
            if (frequency <= 0) {
                throw new IllegalArgumentException("frequencies must be positive");
            }
            total += frequency;
        }
        if (total != TOTAL) {
            throw new IllegalArgumentException("frequencies add up to " + total + ", not " + TOTAL);
        }
        this.firstSymbol = firstSymbol;
        this.frequencies = frequencies.clone();
    }

    /**
     * Rounds a distribution to a table, with the same result on every machine.
     *
     * @param weights proportional to the probability of each symbol and then of the escape
     */
    public static CdfTable quantise(int firstSymbol, double[] weights) {
        double sum = 0;
        for (double weight : weights) {
            sum += weight >= 0 ? weight : Double.NaN;
        }
        if (!(sum > 0 && Double.isFinite(sum)) || weights.length > TOTAL) {
            throw new IllegalArgumentException("need at most " + TOTAL + " finite, non-negative weights, not all zero");
        }
        int[] frequencies = new int[weights.length];
        int missing = TOTAL;
        for (int slot = 0; slot < weights.length; slot++) {
            frequencies[slot] = (int) Math.max(1, Math.round(weights[slot] / sum * TOTAL));
            missing -= frequencies[slot];
        }
        balance(frequencies, weights, missing);
        return new CdfTable(firstSymbol, frequencies);
    }

    /** Adds or removes one count at a time where that costs the fewest bits. */
    private static void balance(int[] frequencies, double[] weights, int missing) {
        int change = Integer.signum(missing);
        PriorityQueue<Integer> best = new PriorityQueue<>(Comparator.<Integer>comparingDouble(
                        slot -> -change * weights[slot] / (frequencies[slot] + change / 2.0))
                .thenComparing(Comparator.naturalOrder()));
        for (int slot = 0; slot < frequencies.length; slot++) {
            if (frequencies[slot] + change > 0) {
                best.add(slot);
            }
        }
        for (int left = Math.abs(missing); left > 0; left--) {
            int slot = best.remove();
            frequencies[slot] += change;
            if (frequencies[slot] + change > 0) {
                best.add(slot);
            }
        }
    }

    /** The symbol of slot 0. */
    public int firstSymbol() {
        return firstSymbol;
    }

    /** The frequency of each symbol and then of the escape. */
    public int[] frequencies() {
        return frequencies.clone();
    }

    /** What coding {@code symbol} costs, an escape's extra bits included. */
    public double bits(int symbol) {
        int escape = frequencies.length - 1;
        long slot = (long) symbol - firstSymbol;
        boolean inside = slot >= 0 && slot < escape;
        double slotBits = Rans.PRECISION - Math.log(frequencies[inside ? (int) slot : escape]) / Math.log(2);
        return inside ? slotBits : slotBits + 2 * Escape.extraBits(Escape.code(slot, escape)) + 1;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CdfTable table
                && firstSymbol == table.firstSymbol
                && Arrays.equals(frequencies, table.frequencies);
    }

    @Override
    public int hashCode() {
        return 31 * firstSymbol + Arrays.hashCode(frequencies);
    }
}
