package io.github.jlic.entropy.trellis;

import io.github.jlic.entropy.BlockCode;
import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.entropy.RansDecoder;
import io.github.jlic.entropy.RansEncoder;
import java.util.List;
import java.util.stream.Stream;

/**
 * Two quantisers that take turns by a state machine: quantiser 0 has the even levels, and quantiser 1 the odd levels
 * and zero. The stream holds a level's index within its quantiser, and the parity of that index picks the next state.
 * Each level has a <em>scale</em>, the number of its tables. Immutable.
 */
public final class Trellis {
    /** No level is larger. */
    public static final int MAX_LEVEL = 1 << 15;

    /** The bits that a squared error of one level is worth. Another balance is better had by scaling the values. */
    public static final int BITS_PER_ERROR = 4;

    /** The bits of smaller indexes are looked up rather than worked out. */
    private static final int COMMON_INDEXES = 32;

    private final CdfTables tables;
    private final int scaleCount;
    private final int firstSteering;
    private final float[] commonBits;
    private final LevelChoice choice;

    /**
     * Takes symmetric tables of indexes, by rising scale.
     *
     * @param even those of quantiser 0
     * @param odd those of quantiser 1, for the highest scales. A level of a lower scale is nearly always zero; it uses
     *     quantiser 0 and leaves the state alone.
     */
    public Trellis(List<CdfTable> even, List<CdfTable> odd) {
        if (odd.size() > even.size()) {
            throw new IllegalArgumentException("each scale needs a table of quantiser 0");
        }
        List<CdfTable> all = Stream.concat(even.stream(), odd.stream()).toList();
        tables = new CdfTables(all);
        scaleCount = even.size();
        firstSteering = even.size() - odd.size();
        commonBits = new float[all.size() * COMMON_INDEXES];
        for (int i = 0; i < commonBits.length; i++) {
            commonBits[i] = (float) all.get(i / COMMON_INDEXES).bits(i % COMMON_INDEXES);
        }
        choice = new LevelChoice(this);
    }

    /** The levels for {@code values} that cost least, in bits plus {@link #BITS_PER_ERROR} times their squared error. */
    public int[] quantise(float[] values, int[] scales) {
        return choice.cheapest(values, scales);
    }

    /** The code of a block. It can write only such levels as {@link #quantise} gives for the same scales. */
    public BlockCode code(int[] scales) {
        return new BlockCode() {
            @Override
            public void write(int[] levels, RansEncoder encoder) {
                int[] indexes = new int[levels.length];
                int[] tableIndexes = new int[levels.length];
                follow(levels, scales, (i, quantiser, index) -> {
                    if (level(index, quantiser) != levels[i]) {
                        throw new IllegalArgumentException("level " + i + " is not on a path through the trellis");
                    }
                    indexes[i] = index;
                    tableIndexes[i] = table(scales[i], quantiser);
                });
                encoder.add(tables, tableIndexes, indexes);
            }

            @Override
            public int[] read(RansDecoder decoder) {
                return decode(decoder, scales);
            }
        };
    }

    /** What each of the levels that {@link #quantise} gave costs. */
    public float[] bits(int[] levels, int[] scales) {
        float[] bits = new float[levels.length];
        follow(levels, scales, (i, quantiser, index) -> bits[i] = bits(scales[i], quantiser, Math.abs(index)));
        return bits;
    }

    float bits(int scale, int quantiser, int indexSize) {
        int table = table(scale, quantiser);
        return indexSize < COMMON_INDEXES
                ? commonBits[table * COMMON_INDEXES + indexSize]
                : (float) tables.tables().get(table).bits(indexSize);
    }

    int scaleCount() {
        return scaleCount;
    }

    int firstSteering() {
        return firstSteering;
    }

    /** Whether a level of this scale follows and moves the state. */
    boolean steers(int scale) {
        return scale >= firstSteering;
    }

    private int table(int scale, int quantiser) {
        return scale + quantiser * (scaleCount - firstSteering);
    }

    private int[] decode(RansDecoder decoder, int[] scales) {
        int[] levels = new int[scales.length];
        int state = 0;
        for (int i = 0; i < levels.length; i++) {
            boolean steers = steers(scales[i]);
            int quantiser = steers ? state & 1 : 0;
            int index = decoder.decode(tables, table(scales[i], quantiser));
            if (index > MAX_LEVEL / 2 || index < -MAX_LEVEL / 2) {
                throw new CorruptStreamException("the coded stream holds a level that is out of range");
            }
            levels[i] = level(index, quantiser);
            state = steers ? States.next(state, index) : state;
        }
        return levels;
    }

    private void follow(int[] levels, int[] scales, Visitor visitor) {
        int state = 0;
        for (int i = 0; i < levels.length; i++) {
            boolean steers = steers(scales[i]);
            int quantiser = steers ? state & 1 : 0;
            int index = (levels[i] + Integer.signum(levels[i]) * quantiser) >> 1;
            visitor.visit(i, quantiser, index);
            state = steers ? States.next(state, index) : state;
        }
    }

    private static int level(int index, int quantiser) {
        return 2 * index - Integer.signum(index) * quantiser;
    }

    private interface Visitor {
        void visit(int position, int quantiser, int index);
    }
}
