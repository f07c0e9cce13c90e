package io.github.jlic.models.layers;

import java.nio.FloatBuffer;

/**
 * The points at which exact arithmetic tabulates a function. A number takes the nearest, or the higher of two.
 *
 * @param perUnit how many lie between two integers, a power of two
 * @param bySize whether the function is of a number's size, whatever its sign
 */
public record Grid(int first, int last, int perUnit, boolean bySize) {
    private static final int RUN = 1024;

    int count() {
        return (last - first) * perUnit + 1;
    }

    double point(int index) {
        return first + (double) index / perUnit;
    }

    /** Gives the table's entry for each of some numbers. */
    void lookUp(FloatBuffer numbers, int[] table, FloatBuffer entries) {
        float[] run = new float[RUN];
        while (numbers.hasRemaining()) {
            int count = Math.min(RUN, numbers.remaining());
            numbers.get(run, 0, count);
            replace(run, count, table);
            entries.put(run, 0, count);
        }
    }

    private void replace(float[] values, int count, int[] table) {
        int lowest = first * perUnit;
        int highest = table.length - 1;
        for (int i = 0; i < count; i++) {
            float value = bySize ? Math.abs(values[i]) : values[i];
            values[i] = table[Math.max(0, Math.min((int) (value * perUnit + (0.5f - lowest)), highest))];
        }
    }
}
