package io.github.jlic.codec.lossless;

import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.entropy.RansDecoder;
import io.github.jlic.entropy.RansEncoder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Either end of a stream, so that each model is written once for both directions. Every method takes the value to write,
 * which a reader ignores, and returns the value that the stream holds.
 */
abstract sealed class SymbolCoder {
    /** A symbol of one of {@link Tables#ALL}. */
    abstract int symbol(int table, int symbol);

    /** Whether to give up, as the stream has grown past its use. */
    abstract boolean overBudget();

    /** A number of up to 31 bits that are equally likely. */
    final int bits(int count, int value) {
        int result = 0;
        for (int done = 0; done < count; done += Tables.MAX_UNIFORM_BITS) {
            int bits = Math.min(Tables.MAX_UNIFORM_BITS, count - done);
            int mask = (1 << bits) - 1;
            result |= within(symbol(Tables.uniform(bits), value >> done & mask), mask) << done;
        }
        return result;
    }

    /** An error with a mean size of {@code scale / 64}, centred on {@code phase / 8}. */
    final long residual(int scale, int phase, int value) {
        if (scale < Tables.SCALE_LIMIT) {
            return symbol(Tables.residual(scale, phase), value);
        }
        // Errors too wide for the tables have low bits that are as good as random.
        int shift = Integer.numberOfLeadingZeros(Tables.SCALE_LIMIT - 1) - Integer.numberOfLeadingZeros(scale);
        int half = 1 << (shift - 1);
        long high = symbol(Tables.residual(scale >> shift, 0), (value + half) >> shift);
        return (high << shift) + bits(shift, value + half) - half;
    }

    /** A decision that is as likely to be true as false. */
    final boolean bit(boolean value) {
        return bits(1, value ? 1 : 0) == 1;
    }

    /** A decision that is true with a chance of {@code chance / 65536}. */
    final boolean flag(int chance, boolean value) {
        boolean likely = chance > CdfTable.TOTAL / 2;
        int table = Tables.flag(likely ? CdfTable.TOTAL - chance : chance);
        return (within(symbol(table, value == likely ? 0 : 1), 1) == 0) == likely;
    }

    /** Checks that a number from the stream lies from 0 to {@code max}. */
    static int within(long value, int max) {
        if (value < 0 || value > max) {
            throw new CorruptStreamException("a tile holds a number out of range");
        }
        return (int) value;
    }

    static final class Reader extends SymbolCoder {
        private final RansDecoder decoder;

        Reader(ByteBuffer stream) {
            decoder = new RansDecoder(stream);
        }

        @Override
        int symbol(int table, int ignored) {
            return decoder.decode(Tables.ALL, table);
        }

        @Override
        boolean overBudget() {
            return false;
        }

        void finish() {
            decoder.finish();
        }
    }

    static final class Writer extends SymbolCoder {
        private static final int BATCH = 4096;

        /** The size so far is estimated from one symbol in so many: a prime, so that it meets every channel. */
        private static final int SAMPLING = 61;

        /** Keeps the estimate's error from ending a stream that would have been within its budget. */
        private static final double MARGIN = 1.25;

        private final RansEncoder encoder = new RansEncoder();
        private final long budget;
        private int[] tableIndexes = new int[BATCH];
        private int[] symbols = new int[BATCH];
        private int count;
        private double estimatedBytes;

        Writer(long budget) {
            this.budget = budget;
        }

        @Override
        int symbol(int table, int symbol) {
            if (count == BATCH) {
                flush();
            }
            tableIndexes[count] = table;
            symbols[count++] = symbol;
            return symbol;
        }

        @Override
        boolean overBudget() {
            return estimatedBytes > MARGIN * budget + BATCH;
        }

        byte[] finish() {
            encoder.add(Tables.ALL, Arrays.copyOf(tableIndexes, count), Arrays.copyOf(symbols, count));
            return encoder.finish();
        }

        private void flush() {
            List<CdfTable> tables = Tables.ALL.tables();
            for (int i = SAMPLING / 2; i < BATCH; i += SAMPLING) {
                estimatedBytes += tables.get(tableIndexes[i]).bits(symbols[i]) * SAMPLING / Byte.SIZE;
            }
            encoder.add(Tables.ALL, tableIndexes, symbols);
            tableIndexes = new int[BATCH];
            symbols = new int[BATCH];
            count = 0;
        }
    }
}
