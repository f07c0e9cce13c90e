package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Filter;

/** The inner loops of convolutions, on positions whose channels lie together. */
sealed interface Kernels permits VectorKernels, PlainKernels, DoubleKernels {
    /** The floats in the widest vector. */
    int ALIGNMENT = 16;

    /** A product may work on this many positions at once. */
    int POSITIONS = 4;

    /** A dense layer. It may read and write past the last position, within {@link #room}. */
    @FunctionalInterface
    interface Product {
        /** Writes the outputs of each position {@code step} after those of the one before. */
        void apply(float[] inputs, int positions, float[] sums, int first, int step);
    }

    /** A depthwise filter. Its positions are {@link #aligned}, in and out. */
    @FunctionalInterface
    interface Stencil {
        /** Makes a row from those of a {@link RowWindow}. */
        void apply(float[][] rows, int width, float[] sums);
    }

    Product product(Matrix matrix);

    Stencil stencil(Matrix matrix, int size);

    /** Has the JIT start on the kernels ahead of need. */
    default void warmUp() {}

    static Kernels of(Filter.Sums sums) {
        return sums == Filter.Sums.FLOORED_DOUBLE ? new DoubleKernels() : Fastest.KERNELS;
    }

    static int aligned(int channels) {
        return Math.ceilDiv(channels, ALIGNMENT) * ALIGNMENT;
    }

    /** The length of an array for some positions that are {@code step} apart. */
    static int room(int positions, int step) {
        return (positions + POSITIONS) * step + 4 * ALIGNMENT;
    }
}
