package io.github.jlic.models.layers;

/**
 * The points at which exact arithmetic tabulates a function. A number takes the nearest, or the higher of two.
 *
 * @param perUnit how many lie between two integers, a power of two
 * @param bySize whether the function is of a number's size, whatever its sign
 */
public record Grid(int first, int last, int perUnit, boolean bySize) {
    int count() {
        return (last - first) * perUnit + 1;
    }

    double point(int index) {
        return first + (double) index / perUnit;
    }

    /** Replaces numbers by the table's entries. */
    void lookUp(float[] values, int[] table) {
        int lowest = first * perUnit;
        int highest = table.length - 1;
        for (int i = 0; i < values.length; i++) {
            float value = bySize ? Math.abs(values[i]) : values[i];
            values[i] = table[Math.max(0, Math.min((int) (value * perUnit + (0.5f - lowest)), highest))];
        }
    }
}
