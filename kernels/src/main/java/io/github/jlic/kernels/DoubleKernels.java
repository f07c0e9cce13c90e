package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Filter;

/** Kernels for integer sums that need 64 bits. They round down and clamp. */
final class DoubleKernels implements Kernels {
    @Override
    public Product product(Matrix matrix) {
        int depth = matrix.depth();
        float[][] weights = matrix.rows();
        float[] biases = matrix.biases();
        return (inputs, positions, sums, first, step) -> {
            double[] exact = new double[biases.length];
            for (int at = 0; at < positions; at++) {
                for (int k = 0; k < depth; k++) {
                    double input = inputs[at * depth + k];
                    if (input != 0) {
                        add(input, weights[k], exact);
                    }
                }
                finish(exact, biases, sums, first + at * step);
            }
        };
    }

    @Override
    public Stencil stencil(Matrix matrix, int size) {
        float[][] taps = matrix.rows();
        float[] biases = matrix.biases();
        int step = Kernels.aligned(biases.length);
        return (rows, width, sums) -> {
            double[] exact = new double[biases.length];
            for (int x = 0; x < width; x++) {
                for (int tap = 0; tap < taps.length; tap++) {
                    add(rows[tap / size], (x + tap % size) * step, taps[tap], exact);
                }
                finish(exact, biases, sums, x * step);
            }
        };
    }

    private static void add(double input, float[] weights, double[] exact) {
        for (int i = 0; i < exact.length; i++) {
            exact[i] += input * weights[i];
        }
    }

    private static void add(float[] inputs, int from, float[] weights, double[] exact) {
        for (int i = 0; i < exact.length; i++) {
            exact[i] += (double) inputs[from + i] * weights[i];
        }
    }

    /** Leaves {@code exact} at zero for the next position. */
    private static void finish(double[] exact, float[] biases, float[] sums, int to) {
        for (int i = 0; i < exact.length; i++) {
            sums[to + i] = (float)
                    Math.min(Math.max(Math.floor(exact[i] + biases[i]), -Filter.MAX_FLOORED), Filter.MAX_FLOORED);
            exact[i] = 0;
        }
    }
}
