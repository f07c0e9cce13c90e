package io.github.jlic.codec.lossless;

import io.github.jlic.entropy.CdfTable;
import java.nio.ByteBuffer;

/**
 * Quantises and codes the transform coefficients of a tile's blocks. They lie by channel, then by frequency, then by
 * block, and each takes its table from the sizes of its neighbours in all three.
 */
public final class CoefficientCoder {
    /** A block has this many frequencies each way. */
    public static final int SIDE = 8;

    /** What a squared error of one step is worth to a fine uniform quantiser. */
    private static final double BITS_PER_ERROR = 6 / Math.log(2);

    private static final int MAX_SIZE = 1 << 19;
    private static final int LEVELS = 32;

    private final int columns;
    private final int blocks;
    private final int[] sizes;

    /** By context: the mean size, in 1/1024. */
    private final RunningMeans means = new RunningMeans(3 * LEVELS * LEVELS);

    private CoefficientCoder(int columns, int rows, int count) {
        this.columns = columns;
        blocks = columns * rows;
        sizes = new int[count];
    }

    /** Replaces coefficients, which count steps, by the whole numbers that cost least, and returns their stream. */
    public static byte[] encode(float[] coefficients, int columns, int rows) {
        SymbolCoder.Writer writer = new SymbolCoder.Writer(Long.MAX_VALUE);
        new CoefficientCoder(columns, rows, coefficients.length).code(writer, coefficients);
        return writer.finish();
    }

    /** The coefficients in a stream. */
    public static float[] decode(ByteBuffer stream, int columns, int rows, int channels) {
        float[] coefficients = new float[channels * SIDE * SIDE * columns * rows];
        SymbolCoder.Reader reader = new SymbolCoder.Reader(stream);
        new CoefficientCoder(columns, rows, coefficients.length).code(reader, coefficients);
        reader.finish();
        return coefficients;
    }

    private void code(SymbolCoder coder, float[] coefficients) {
        int channelLength = SIDE * SIDE * blocks;
        for (int plane = 0; plane * blocks < sizes.length; plane++) {
            int channel = plane / (SIDE * SIDE);
            boolean hasLeft = plane % SIDE > 0;
            boolean hasAbove = plane / SIDE % SIDE > 0;
            int recent = 0;
            for (int block = 0, x = 0, at = plane * blocks;
                    block < blocks;
                    block++, at++, x = x + 1 == columns ? 0 : x + 1) {
                int around = (x > 0 ? sizes[at - 1] : 0)
                        + (block >= columns ? sizes[at - columns] : 0)
                        + (hasLeft ? sizes[at - blocks] : 0)
                        + (hasAbove ? sizes[at - SIDE * blocks] : 0)
                        + (hasLeft && hasAbove ? sizes[at - (SIDE + 1) * blocks] : 0)
                        + (channel > 0 ? sizes[at - channelLength] : 0);
                int context = (channel * LEVELS + level(around)) * LEVELS + level(recent >> 6);
                int mean = means.get(context, 64 * around + recent / 2 + 16);
                int chosen = cheapest(coefficients[at], mean);
                long value = mean < Tables.SPARSE_LIMIT
                        ? coder.symbol(Tables.sparse(mean), chosen)
                        : coder.residual(mean >> 4, 0, chosen);
                sizes[at] = SymbolCoder.within(Math.abs(value), MAX_SIZE);
                coefficients[at] = (float) value;
                means.add(context, sizes[at] << 10);
                recent += ((sizes[at] << 10) - recent) >> 6;
            }
        }
    }

    private static int level(int size) {
        return Math.min(LEVELS - 1, size < 4 ? size : 2 + Tables.bucket(size) / 2);
    }

    /** The nearest number, or the next toward zero. */
    private static int cheapest(float coefficient, int mean) {
        float size = Math.abs(coefficient);
        int nearest = Math.min((int) (size + 0.5f), MAX_SIZE);
        if (nearest > 0 && mean >> 4 < Tables.SCALE_LIMIT) {
            CdfTable table = Tables.ALL
                    .tables()
                    .get(mean < Tables.SPARSE_LIMIT ? Tables.sparse(mean) : Tables.residual(mean >> 4, 0));
            if (table.bits(nearest) - table.bits(nearest - 1) > BITS_PER_ERROR * (2 * (size - nearest) + 1)) {
                nearest--;
            }
        }
        return coefficient < 0 ? -nearest : nearest;
    }
}
