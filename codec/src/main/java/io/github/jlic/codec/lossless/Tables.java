package io.github.jlic.codec.lossless;

import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CdfTables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The fixed probability tables of the lossless coder. It adapts by choosing among them. */
final class Tables {
    /** Predictions and errors are counted in eighths of a sample. */
    static final int FRACTION_BITS = 3;

    static final int MAX_UNIFORM_BITS = 8;

    /** Mean errors are counted in 1/64 of a sample, and tables exist for those below this. */
    static final int SCALE_LIMIT = 1 << 11;

    /** A prediction lies 0 to 4 eighths from the nearest integer. */
    private static final int PHASES = 5;

    private static final int FLAGS = MAX_UNIFORM_BITS;
    private static final int RESIDUALS = FLAGS + bucket(CdfTable.TOTAL / 2) + 1;

    private static final int SPARSE = RESIDUALS + bucket(SCALE_LIMIT) * PHASES;

    /** Mean sizes of sparse numbers are counted in 1/1024, and tables exist for those below this. */
    static final int SPARSE_LIMIT = 1 << 10;

    private static final int SPARSE_REACH = 12;

    static final CdfTables ALL = build();

    private Tables() {}

    /** The table of equally likely numbers of 1 to 8 bits. */
    static int uniform(int bits) {
        return bits - 1;
    }

    /** The table in which 1 has a chance of about {@code chance / 65536}, at most a half, and 0 has the rest. */
    static int flag(int chance) {
        return FLAGS + bucket(chance);
    }

    /** The table of errors with a mean size of {@code scale / 64}, centred on {@code phase / 8}. */
    static int residual(int scale, int phase) {
        return RESIDUALS + bucket(scale) * PHASES + phase;
    }

    /** The table of numbers that are mostly zero, with a mean size of {@code mean / 1024}. */
    static int sparse(int mean) {
        return SPARSE + bucket(mean);
    }

    /** A logarithm with four steps to the octave, which leaves 0 to 8 as they are. */
    static int bucket(int value) {
        int shift = 29 - Integer.numberOfLeadingZeros(value | 4);
        return 4 * shift + (value >> shift);
    }

    private static int middle(int bucket) {
        return bucket < 8 ? bucket : (2 * (bucket % 4) + 9) << (bucket / 4 - 2);
    }

    private static CdfTables build() {
        List<CdfTable> tables = new ArrayList<>();
        for (int bits = 1; bits <= MAX_UNIFORM_BITS; bits++) {
            int[] frequencies = new int[(1 << bits) + 1];
            Arrays.fill(frequencies, 0, 1 << bits, CdfTable.TOTAL >> bits);
            tables.add(complete(0, frequencies));
        }
        for (int bucket = 0; bucket < RESIDUALS - FLAGS; bucket++) {
            tables.add(complete(0, new int[] {0, Math.max(1, Math.min(middle(bucket), CdfTable.TOTAL / 2)), 0}));
        }
        for (int bucket = 0; bucket < bucket(SCALE_LIMIT); bucket++) {
            for (int phase = 0; phase < PHASES; phase++) {
                tables.add(student(middle(bucket), phase));
            }
        }
        for (int bucket = 0; bucket < bucket(SPARSE_LIMIT); bucket++) {
            tables.add(geometric((middle(bucket) + 0.5) / SPARSE_LIMIT));
        }
        return new CdfTables(tables);
    }

    private static CdfTable geometric(double mean) {
        double ratio = (Math.sqrt(1 + mean * mean) - 1) / mean;
        double[] weights = new double[2 * SPARSE_REACH + 1];
        double weight = 1;
        for (int size = 0; size <= SPARSE_REACH; size++, weight *= ratio) {
            weights[SPARSE_REACH - size] = weight;
            weights[SPARSE_REACH + size] = weight;
        }
        return symmetric(weights, 1);
    }

    /** Student's t with seven degrees of freedom, which needs only arithmetic that IEEE 754 fixes to the last bit. */
    private static CdfTable student(int scale, int phase) {
        int reach = 4 + scale / 8;
        double spread = (double) scale * scale * 8 + 64;
        double[] weights = new double[2 * reach + 1];
        for (int slot = 0; slot < weights.length; slot++) {
            double distance = 64 * (slot - reach) - 8 * phase;
            double root = spread / (spread + distance * distance);
            weights[slot] = (root * root) * (root * root);
        }
        return symmetric(weights, 32);
    }

    /** The table of weights that lie around symbol 0. */
    private static CdfTable symmetric(double[] weights, int escape) {
        double sum = 0;
        for (double weight : weights) {
            sum += weight;
        }
        int[] frequencies = new int[weights.length + 1];
        for (int slot = 0; slot < weights.length; slot++) {
            frequencies[slot] = 1 + (int) (weights[slot] / sum * (CdfTable.TOTAL - escape - weights.length));
        }
        frequencies[weights.length] = escape;
        return complete(-(weights.length / 2), frequencies);
    }

    /** Gives the escape at least one count, and symbol 0 whatever the others leave. */
    private static CdfTable complete(int firstSymbol, int[] frequencies) {
        int escape = frequencies.length - 1;
        frequencies[escape] = Math.max(1, frequencies[escape]);
        int left = CdfTable.TOTAL;
        for (int frequency : frequencies) {
            left -= frequency;
        }
        frequencies[-firstSymbol] += left;
        return new CdfTable(firstSymbol, frequencies);
    }
}
