package io.github.jlic.entropy.trellis;

/**
 * The encoder's side of a {@link Trellis}. Levels fall into four subsets, numbered twice the quantiser plus the parity
 * of the index. Each value puts forward its best level of each subset, and the cheapest path picks among them.
 *
 * <p>Sizes and costs are in fixed point, which is much faster here than floats.
 */
final class LevelChoice {
    private static final int FRACTION_BITS = 7;
    private static final int MAX_SIZE = (Trellis.MAX_LEVEL - 2) << FRACTION_BITS;
    private static final int COST_PER_BIT = 256;
    private static final int SQUARE_PER_COST = (1 << (2 * FRACTION_BITS)) / (COST_PER_BIT * Trellis.BITS_PER_ERROR);

    /** A larger error counts as this one, which is enough to rule its level out. */
    private static final int MAX_ERROR = 8 << FRACTION_BITS;

    /** The level -1 stands for the zero of quantiser 1, as that puts it into its subset by its remainder. */
    private static final int ODD_ZERO = -1;

    /** The costs of this many levels from {@link #ODD_ZERO} up are looked up rather than worked out. */
    private static final int COMMON_LEVELS = 64;

    private final Trellis trellis;
    private final int[] commonCosts;

    LevelChoice(Trellis trellis) {
        this.trellis = trellis;
        commonCosts = new int[trellis.scaleCount() * COMMON_LEVELS];
        for (int i = 0; i < commonCosts.length; i++) {
            commonCosts[i] = bitsCost(i % COMMON_LEVELS + ODD_ZERO, i / COMMON_LEVELS);
        }
    }

    int[] cheapest(float[] values, int[] scales) {
        int[] levels = new int[values.length];
        int[] steering = new int[values.length];
        int count = 0;
        for (int i = 0; i < values.length; i++) {
            int steers = trellis.steers(scales[i]) ? 1 : 0;
            steering[count] = i;
            count += steers;
            // One branch, as only the two conditions together are predictable.
            if (Math.abs(values[i]) * (1 - steers) > 1) {
                int size = size(values[i]);
                levels[i] = best(values[i], scales[i], cost(size, scales[i], 1) < cost(size, scales[i], 0) ? 1 : 0);
            }
        }
        byte[] subsets = path(values, scales, steering, count);
        for (int step = 0; step < count; step++) {
            int i = steering[step];
            levels[i] = best(values[i], scales[i], subsets[step]);
        }
        return levels;
    }

    private byte[] path(float[] values, int[] scales, int[] positions, int count) {
        Viterbi viterbi = new Viterbi(count);
        for (int step = 0; step < count; step++) {
            int size = size(values[positions[step]]);
            int scale = scales[positions[step]];
            viterbi.step(cost(size, scale, 0), cost(size, scale, 1), cost(size, scale, 2), cost(size, scale, 3));
        }
        return viterbi.cheapest();
    }

    private int cost(int size, int scale, int subset) {
        int cost = levelCost(size, nearest(size, subset), scale);
        return subset % 2 == 0 ? Math.min(cost, levelCost(size, zero(subset), scale)) : cost;
    }

    private int best(float value, int scale, int subset) {
        int size = size(value);
        int nearest = nearest(size, subset);
        // Only these two have a zero as their next level down.
        boolean zero = (nearest == 3 || nearest == 4)
                && levelCost(size, zero(subset), scale) < levelCost(size, nearest, scale);
        return zero ? 0 : Math.max(0, nearest) * ((Float.floatToRawIntBits(value) >> 31) | 1);
    }

    private int levelCost(int size, int level, int scale) {
        int error = Math.min(size - (Math.max(0, level) << FRACTION_BITS), MAX_ERROR);
        int slot = level - ODD_ZERO;
        return error * error / SQUARE_PER_COST
                + (slot < COMMON_LEVELS ? commonCosts[scale * COMMON_LEVELS + slot] : bitsCost(level, scale));
    }

    private int bitsCost(int level, int scale) {
        int quantiser = trellis.steers(scale) ? level & 1 : 0;
        return Math.round(COST_PER_BIT * trellis.bits(scale, quantiser, (level + 1) >> 1));
    }

    private static int zero(int subset) {
        return subset / 2 * ODD_ZERO;
    }

    /** The subsets hold the levels with the remainders 0, 2, 3 and 1 by four. */
    private static int nearest(int size, int subset) {
        int lowest = (size >> FRACTION_BITS) - 1;
        return lowest + ((2 * subset + subset / 2 * 3 - lowest) & 3);
    }

    private static int size(float value) {
        return Math.min((int) (Math.abs(value) * (1 << FRACTION_BITS) + 0.5f), MAX_SIZE);
    }
}
