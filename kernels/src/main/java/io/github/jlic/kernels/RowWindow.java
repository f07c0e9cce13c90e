package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Extent;
import java.util.Arrays;

/** The rows that a depthwise filter sees as it moves down the maps, with zeros all around them. */
final class RowWindow {
    /** Writes a row of the maps into {@code row}, from {@code first} on. It has {@link Kernels#room} to do so. */
    @FunctionalInterface
    interface Source {
        void write(int y, float[] row, int first);
    }

    private final float[][] rows;
    private final Source source;
    private final int height;
    private final int first;
    private final int end;
    private final int length;
    private int y;

    /** A window whose first rows will be those around {@code top}. */
    RowWindow(Extent extent, int size, int top, Source source, Scratch scratch) {
        int step = Kernels.aligned(extent.channels());
        this.source = source;
        height = extent.height();
        first = size / 2 * step;
        end = first + extent.width() * step;
        // A stencil may round its size up.
        length = end + first + 2 * step;
        rows = new float[size][];
        for (int i = 0; i < size; i++) {
            rows[i] = scratch.take(Kernels.room(extent.width() + size, step));
            Arrays.fill(rows[i], 0, first, 0);
        }
        y = top - size / 2;
        for (int i = 1; i < size; i++) {
            advance();
        }
    }

    /** Moves down by one, and gives the rows from the top. */
    float[][] advance() {
        float[] row = rows[0];
        System.arraycopy(rows, 1, rows, 0, rows.length - 1);
        rows[rows.length - 1] = row;
        boolean inside = y >= 0 && y < height;
        if (inside) {
            source.write(y, row, first);
        }
        Arrays.fill(row, inside ? end : first, length, 0);
        y++;
        return rows;
    }
}
