package io.github.jlic.kernels;

import static io.github.jlic.kernels.VectorLoops.ARM;
import static io.github.jlic.kernels.VectorLoops.LANES;
import static io.github.jlic.kernels.VectorLoops.PANEL;
import static io.github.jlic.kernels.VectorLoops.addPatch;
import static io.github.jlic.kernels.VectorLoops.multiply;

import io.github.jlic.parallel.Workers;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/** Packs weights for the {@link VectorLoops}, and runs those. */
final class VectorKernels implements Kernels {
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
}
