package io.github.jlic.models.layers;

import io.github.jlic.models.weights.WeightsException;

/** Chooses a table by counting the integer thresholds that a fixed-point value has reached. */
public final class Thresholds {
    private final float unit;
    private final int below;

    /** The count for each value from {@link #below} up to the last threshold. */
    private final char[] counts;

    Thresholds(int[] thresholds, float unit) {
        this.unit = unit;
        int last = thresholds.length - 1;
        for (int i = 0; i <= last; i++) {
            if (Math.abs((long) thresholds[i]) > FixedPoint.MAX_OUTPUT
                    || (i > 0 && thresholds[i] < thresholds[i - 1])) {
                throw new WeightsException("the thresholds of the tables are out of order or range");
            }
        }
        below = last < 0 ? 0 : thresholds[0] - 1;
        counts = new char[last < 0 ? 1 : thresholds[last] - below + 1];
        int count = 0;
        for (int i = 0; i < counts.length; i++) {
            while (count <= last && below + i >= thresholds[count]) {
                count++;
            }
            counts[i] = (char) count;
        }
    }

    /** The number of tables that it chooses among. */
    public int choices() {
        return counts[counts.length - 1] + 1;
    }

    /** The table for each of some values that have left the fixed-point arithmetic. */
    public int[] choose(float[] values) {
        int[] tables = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            tables[i] = counts[Math.max(0, Math.min((int) (values[i] * unit) - below, counts.length - 1))];
        }
        return tables;
    }
}
