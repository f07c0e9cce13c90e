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
                float[] one = scratch.take(outputs);
                float[] two = scratch.take(outputs);
                for (int at = 0; at < positions; at += 2) {
                    System.arraycopy(biases, 0, one, 0, outputs);
                    System.arraycopy(biases, 0, two, 0, outputs);
                    int k = 0;
                    for (; k + 4 <= depth; k += 4) {
                        addFour(inputs, at * depth + k, depth, weights, k, one, two, outputs);
                    }
                    for (; k < depth; k++) {
                        addOne(inputs[at * depth + k], weights[k], one, outputs);
                        addOne(inputs[(at + 1) * depth + k], weights[k], two, outputs);
                    }
                    System.arraycopy(one, 0, sums, first + at * step, outputs);
                    System.arraycopy(two, 0, sums, first + (at + 1) * step, outputs);
                }
            }
        };
    }

    private static void addFour(
            float[] inputs, int at, int step, float[][] weights, int k, float[] one, float[] two, int count) {
        float a0 = inputs[at], a1 = inputs[at + 1], a2 = inputs[at + 2], a3 = inputs[at + 3];
        float b0 = inputs[at + step],
                b1 = inputs[at + step + 1],
                b2 = inputs[at + step + 2],
                b3 = inputs[at + step + 3];
        float[] w0 = weights[k], w1 = weights[k + 1], w2 = weights[k + 2], w3 = weights[k + 3];
        for (int i = 0; i < count; i++) {
            float v0 = w0[i], v1 = w1[i], v2 = w2[i], v3 = w3[i];
            one[i] += a0 * v0 + a1 * v1 + (a2 * v2 + a3 * v3);
            two[i] += b0 * v0 + b1 * v1 + (b2 * v2 + b3 * v3);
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
