package io.github.jlic.kernels;

/** Kernels for a JVM without the Vector API, in loops that the JIT vectorises. See {@link Loops} for why they copy. */
final class PlainKernels implements Kernels {
    /** A stencil works on about this many values at once. */
    private static final int RUN = 1024;

    @Override
    public Product product(Matrix matrix) {
        int depth = matrix.depth();
        int outputs = matrix.outputs();
        float[][] weights = matrix.rows();
        float[] biases = matrix.biases();
        return (inputs, positions, sums, first, step) -> {
            try (Scratch scratch = new Scratch()) {
                float[] row = scratch.take(outputs);
                for (int at = 0; at < positions; at++) {
                    System.arraycopy(biases, 0, row, 0, outputs);
                    int k = 0;
                    for (; k + 4 <= depth; k += 4) {
                        addFour(inputs, at * depth + k, weights, k, row, outputs);
                    }
                    for (; k < depth; k++) {
                        addOne(inputs[at * depth + k], weights[k], row, outputs);
                    }
                    System.arraycopy(row, 0, sums, first + at * step, outputs);
                }
            }
        };
    }

    /** The JIT does not reliably vectorise a loop that is larger, or that writes two arrays. */
    private static void addFour(float[] inputs, int at, float[][] weights, int k, float[] sums, int count) {
        float a = inputs[at], b = inputs[at + 1], c = inputs[at + 2], d = inputs[at + 3];
        float[] ofA = weights[k], ofB = weights[k + 1], ofC = weights[k + 2], ofD = weights[k + 3];
        for (int i = 0; i < count; i++) {
            sums[i] += a * ofA[i] + b * ofB[i] + (c * ofC[i] + d * ofD[i]);
        }
    }

    private static void addOne(float input, float[] weights, float[] sums, int count) {
        for (int i = 0; i < count; i++) {
            sums[i] += input * weights[i];
        }
    }

    @Override
    public Stencil stencil(Matrix matrix, int size) {
        int channels = matrix.outputs();
        int step = Kernels.aligned(channels);
        int positions = Math.ceilDiv(RUN, step);
        float[][] taps = new float[size * size][positions * step];
        for (int tap = 0; tap < taps.length; tap++) {
            Copy.runs(matrix.weights(), tap * channels, 0, taps[tap], 0, step, positions, channels);
        }
        float[] biases = new float[positions * step];
        Copy.runs(matrix.biases(), 0, 0, biases, 0, step, positions, channels);
        return (rows, width, sums) -> {
            try (Scratch scratch = new Scratch()) {
                float[] shifted = scratch.take(biases.length);
                float[] run = scratch.take(biases.length);
                for (int x = 0; x < width; x += positions) {
                    int count = Math.min(positions, width - x) * step;
                    System.arraycopy(biases, 0, run, 0, count);
                    for (int tap = 0; tap < taps.length; tap++) {
                        System.arraycopy(rows[tap / size], (x + tap % size) * step, shifted, 0, count);
                        addProducts(shifted, taps[tap], run, count);
                    }
                    System.arraycopy(run, 0, sums, x * step, count);
                }
            }
        };
    }

    private static void addProducts(float[] inputs, float[] weights, float[] sums, int count) {
        for (int i = 0; i < count; i++) {
            sums[i] += inputs[i] * weights[i];
        }
    }
}
