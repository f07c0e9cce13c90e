package io.github.jlic.entropy.compressai;

import java.util.Arrays;

/** One table of CompressAI's coder: a slot for each symbol from {@code offset} up, and a last slot for the escape. */
public final class Cdf {
    static final int PRECISION = 16;
    static final int TOTAL = 1 << PRECISION;

    final int offset;
    final int[] cumulative;

    /**
     * Creates a table from its integers.
     *
     * @param cumulative the start of each slot and then 65536, rising strictly from 0
     */
    public Cdf(int offset, int[] cumulative) {
        boolean valid = cumulative.length > 1 && cumulative[0] == 0 && cumulative[cumulative.length - 1] == TOTAL;
        for (int slot = 1; valid && slot < cumulative.length; slot++) {
            valid = cumulative[slot] > cumulative[slot - 1];
        }
        if (!valid) {
            throw new IllegalArgumentException("a CDF must rise strictly from 0 to " + TOTAL);
        }
        this.offset = offset;
        this.cumulative = cumulative.clone();
    }

    /** The table for the probabilities of each symbol and then of the escape. */
    public static Cdf of(int offset, float[] probabilities) {
        return new Cdf(offset, quantise(probabilities, PRECISION));
    }

    /** Rounds probabilities to cumulative frequencies of {@code precision} bits, with no empty slot. */
    static int[] quantise(float[] probabilities, int precision) {
        int total = 1 << precision;
        int[] frequencies = new int[probabilities.length];
        long sum = 0;
        for (int slot = 0; slot < frequencies.length; slot++) {
            if (!(probabilities[slot] >= 0 && Float.isFinite(probabilities[slot]))) {
                throw new IllegalArgumentException("probabilities must be finite and not negative");
            }
            frequencies[slot] = Math.round(probabilities[slot] * total);
            sum += frequencies[slot];
        }
        if (sum == 0 || frequencies.length > total) {
            throw new IllegalArgumentException("need at most " + total + " probabilities that do not all round to 0");
        }
        int remainder = total;
        for (int slot = 0; slot < frequencies.length; slot++) {
            frequencies[slot] = (int) ((long) frequencies[slot] * total / sum);
            remainder -= frequencies[slot];
        }
        frequencies[frequencies.length - 1] += remainder;
        for (int slot = 0; slot < frequencies.length; slot++) {
            if (frequencies[slot] == 0) {
                frequencies[smallestAboveOne(frequencies)]--;
                frequencies[slot] = 1;
            }
        }
        int[] cumulative = new int[frequencies.length + 1];
        for (int slot = 0; slot < frequencies.length; slot++) {
            cumulative[slot + 1] = cumulative[slot] + frequencies[slot];
        }
        return cumulative;
    }

    private static int smallestAboveOne(int[] frequencies) {
        int best = -1;
        for (int slot = 0; slot < frequencies.length; slot++) {
            if (frequencies[slot] > 1 && (best < 0 || frequencies[slot] < frequencies[best])) {
                best = slot;
            }
        }
        return best;
    }

    int escape() {
        return cumulative.length - 2;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Cdf cdf && offset == cdf.offset && Arrays.equals(cumulative, cdf.cumulative);
    }

    @Override
    public int hashCode() {
        return 31 * offset + Arrays.hashCode(cumulative);
    }

    @Override
    public String toString() {
        return "from " + offset + ": " + Arrays.toString(cumulative);
    }
}
