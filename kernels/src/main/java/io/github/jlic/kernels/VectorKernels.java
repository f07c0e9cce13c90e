package io.github.jlic.kernels;

import io.github.jlic.parallel.Workers;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Kernels on the Vector API. They are few, small and free of branches, as each crawls until the JIT has compiled it. */
final class VectorKernels implements Kernels {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED.length() > ALIGNMENT
            ? FloatVector.SPECIES_512
            : FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final boolean ARM = System.getProperty("os.arch").equals("aarch64");

    /** AVX-512 and NEON have 32 registers, enough for the sums of four vectors of outputs. AVX2 has room for two. */
    private static final boolean WIDE = LANES == 16 || ARM;

    private static final int PANEL = (WIDE ? 4 : 2) * LANES;
    private static final int PATCH = 3;
    private static final int WARM_UP_CALLS = 1000;

    private final AtomicBoolean cold = new AtomicBoolean(true);

    /** Whether the processor has fused multiply-adds, which the Vector API would otherwise imitate very slowly. */
    static boolean suitProcessor() {
        return LANES >= (ARM ? 4 : 8);
    }

    @Override
    public void warmUp() {
        if (cold.getAndSet(false)) {
            Workers.inBackground(() -> {
                // Unless it is told to hurry, the JIT waits for this many calls and turns of their loops.
                int length = 32;
                float[] zeros = new float[(length + 2) * PANEL];
                for (int call = 0; call < WARM_UP_CALLS; call++) {
                    multiply(zeros, 0, 0, length, zeros, zeros, 0, 0);
                }
                for (int call = 0; call < WARM_UP_CALLS; call++) {
                    addPatch(zeros, zeros, zeros, 0, LANES, length, zeros, 0, zeros, 0);
                }
            });
        }
    }

    @Override
    public Product product(Matrix matrix) {
        int depth = matrix.depth();
        int outputs = matrix.outputs();
        // A panel has the biases of some outputs, and then their weights for each input.
        float[][] panels = new float[Math.ceilDiv(outputs, PANEL)][(depth + 1) * PANEL];
        for (int i = 0; i < panels.length; i++) {
            int width = Math.min(PANEL, outputs - i * PANEL);
            System.arraycopy(matrix.biases(), i * PANEL, panels[i], 0, width);
            Copy.runs(matrix.weights(), i * PANEL, outputs, panels[i], PANEL, PANEL, depth, width);
        }
        return (inputs, positions, sums, first, step) -> {
            // The last panel may spill into the next position, so it goes first.
            for (int i = panels.length - 1; i >= 0; i--) {
                for (int at = 0; at < positions; at += POSITIONS) {
                    multiply(inputs, at * depth, depth, depth, panels[i], sums, first + at * step + i * PANEL, step);
                }
            }
        };
    }

    /** Four positions, a to d, by one panel. */
    private static void multiply(
            float[] inputs, int from, int step, int depth, float[] panel, float[] sums, int to, int sumStep) {
        FloatVector a0 = FloatVector.fromArray(SPECIES, panel, 0), b0 = a0, c0 = a0, d0 = a0;
        FloatVector a1 = FloatVector.fromArray(SPECIES, panel, LANES), b1 = a1, c1 = a1, d1 = a1;
        FloatVector a2 = WIDE ? FloatVector.fromArray(SPECIES, panel, 2 * LANES) : a0, b2 = a2, c2 = a2, d2 = a2;
        FloatVector a3 = WIDE ? FloatVector.fromArray(SPECIES, panel, 3 * LANES) : a0, b3 = a3, c3 = a3, d3 = a3;
        for (int k = 0; k < depth; k++) {
            int row = (k + 1) * PANEL;
            FloatVector a = FloatVector.broadcast(SPECIES, inputs[from + k]);
            FloatVector b = FloatVector.broadcast(SPECIES, inputs[from + step + k]);
            FloatVector c = FloatVector.broadcast(SPECIES, inputs[from + 2 * step + k]);
            FloatVector d = FloatVector.broadcast(SPECIES, inputs[from + 3 * step + k]);
            FloatVector w0 = FloatVector.fromArray(SPECIES, panel, row);
            a0 = a.fma(w0, a0);
            b0 = b.fma(w0, b0);
            c0 = c.fma(w0, c0);
            d0 = d.fma(w0, d0);
            FloatVector w1 = FloatVector.fromArray(SPECIES, panel, row + LANES);
            a1 = a.fma(w1, a1);
            b1 = b.fma(w1, b1);
            c1 = c.fma(w1, c1);
            d1 = d.fma(w1, d1);
            if (WIDE) {
                FloatVector w2 = FloatVector.fromArray(SPECIES, panel, row + 2 * LANES);
                a2 = a.fma(w2, a2);
                b2 = b.fma(w2, b2);
                c2 = c.fma(w2, c2);
                d2 = d.fma(w2, d2);
                FloatVector w3 = FloatVector.fromArray(SPECIES, panel, row + 3 * LANES);
                a3 = a.fma(w3, a3);
                b3 = b.fma(w3, b3);
                c3 = c.fma(w3, c3);
                d3 = d.fma(w3, d3);
            }
        }
        a0.intoArray(sums, to);
        a1.intoArray(sums, to + LANES);
        if (WIDE) {
            a2.intoArray(sums, to + 2 * LANES);
            a3.intoArray(sums, to + 3 * LANES);
        }
        b0.intoArray(sums, to + sumStep);
        b1.intoArray(sums, to + sumStep + LANES);
        if (WIDE) {
            b2.intoArray(sums, to + sumStep + 2 * LANES);
            b3.intoArray(sums, to + sumStep + 3 * LANES);
        }
        c0.intoArray(sums, to + 2 * sumStep);
        c1.intoArray(sums, to + 2 * sumStep + LANES);
        if (WIDE) {
            c2.intoArray(sums, to + 2 * sumStep + 2 * LANES);
            c3.intoArray(sums, to + 2 * sumStep + 3 * LANES);
        }
        d0.intoArray(sums, to + 3 * sumStep);
        d1.intoArray(sums, to + 3 * sumStep + LANES);
        if (WIDE) {
            d2.intoArray(sums, to + 3 * sumStep + 2 * LANES);
            d3.intoArray(sums, to + 3 * sumStep + 3 * LANES);
        }
    }

    @Override
    public Stencil stencil(Matrix matrix, int size) {
        int step = Kernels.aligned(matrix.outputs());
        int across = Math.ceilDiv(size, PATCH);
        // Any size is a sum of patches, each with nine taps for every vector of channels.
        float[][] patches = new float[across * across][PATCH * PATCH * step];
        for (int tap = 0; tap < size * size; tap++) {
            int y = tap / size;
            int x = tap % size;
            float[] patch = patches[y / PATCH * across + x / PATCH];
            for (int channel = 0; channel < matrix.outputs(); channel += LANES) {
                int to = PATCH * PATCH * channel + (y % PATCH * PATCH + x % PATCH) * LANES;
                int length = Math.min(LANES, matrix.outputs() - channel);
                System.arraycopy(matrix.weights(), tap * matrix.outputs() + channel, patch, to, length);
            }
        }
        float[] biases = Arrays.copyOf(matrix.biases(), step);
        return (rows, width, sums) -> {
            Copy.runs(biases, 0, 0, sums, 0, step, width, step);
            for (int i = 0; i < patches.length; i++) {
                int y = i / across * PATCH;
                float[] middle = rows[Math.min(y + 1, size - 1)];
                float[] bottom = rows[Math.min(y + 2, size - 1)];
                for (int channel = 0; channel < step; channel += LANES) {
                    int from = i % across * PATCH * step + channel;
                    addPatch(
                            rows[y],
                            middle,
                            bottom,
                            from,
                            step,
                            width,
                            patches[i],
                            PATCH * PATCH * channel,
                            sums,
                            channel);
                }
            }
        };
    }

    /** Slides nine taps along three rows, for one vector of channels. Each input is loaded once. */
    private static void addPatch(
            float[] top,
            float[] middle,
            float[] bottom,
            int from,
            int step,
            int width,
            float[] taps,
            int tap,
            float[] sums,
            int to) {
        FloatVector w0 = FloatVector.fromArray(SPECIES, taps, tap);
        FloatVector w1 = FloatVector.fromArray(SPECIES, taps, tap + LANES);
        FloatVector w2 = FloatVector.fromArray(SPECIES, taps, tap + 2 * LANES);
        FloatVector w3 = FloatVector.fromArray(SPECIES, taps, tap + 3 * LANES);
        FloatVector w4 = FloatVector.fromArray(SPECIES, taps, tap + 4 * LANES);
        FloatVector w5 = FloatVector.fromArray(SPECIES, taps, tap + 5 * LANES);
        FloatVector w6 = FloatVector.fromArray(SPECIES, taps, tap + 6 * LANES);
        FloatVector w7 = FloatVector.fromArray(SPECIES, taps, tap + 7 * LANES);
        FloatVector w8 = FloatVector.fromArray(SPECIES, taps, tap + 8 * LANES);
        FloatVector a = FloatVector.fromArray(SPECIES, top, from);
        FloatVector b = FloatVector.fromArray(SPECIES, middle, from);
        FloatVector c = FloatVector.fromArray(SPECIES, bottom, from);
        FloatVector next = c.fma(w6, b.fma(w3, a.mul(w0)));
        a = FloatVector.fromArray(SPECIES, top, from + step);
        b = FloatVector.fromArray(SPECIES, middle, from + step);
        c = FloatVector.fromArray(SPECIES, bottom, from + step);
        FloatVector current = c.fma(w7, b.fma(w4, a.fma(w1, next)));
        next = c.fma(w6, b.fma(w3, a.mul(w0)));
        for (int x = 0; x < width; x++) {
            a = FloatVector.fromArray(SPECIES, top, from + (x + 2) * step);
            b = FloatVector.fromArray(SPECIES, middle, from + (x + 2) * step);
            c = FloatVector.fromArray(SPECIES, bottom, from + (x + 2) * step);
            c.fma(w8, b.fma(w5, a.fma(w2, current)))
                    .add(FloatVector.fromArray(SPECIES, sums, to + x * step))
                    .intoArray(sums, to + x * step);
            current = c.fma(w7, b.fma(w4, a.fma(w1, next)));
            next = c.fma(w6, b.fma(w3, a.mul(w0)));
        }
    }
}
