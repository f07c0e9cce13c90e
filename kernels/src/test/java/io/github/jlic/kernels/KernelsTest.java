package io.github.jlic.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.jlic.models.tensor.Scope;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every kind of kernel against sums written out, on small integers so that all are exact. */
class KernelsTest {
    private static final List<Kernels> ALL = List.of(Fastest.KERNELS, new PlainKernels(), new DoubleKernels());

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "3, 5, 7", "9, 64, 4", "130, 65, 13", "16, 200, 2"})
    void products(int depth, int outputs, int positions) {
        Matrix matrix = new Matrix(integers(depth * outputs), integers(outputs), depth, outputs);
        float[] inputs = integers(Kernels.room(positions, depth));
        float[] expected = new float[positions * outputs];
        for (int i = 0; i < expected.length; i++) {
            expected[i] = matrix.biases()[i % outputs];
            for (int k = 0; k < depth; k++) {
                expected[i] += inputs[i / outputs * depth + k] * matrix.weights()[k * outputs + i % outputs];
            }
        }
        for (Kernels kernels : ALL) {
            float[] sums = integers(Kernels.room(positions, outputs));
            Scope.run(new JavaBackend(), () -> kernels.product(matrix).apply(inputs, positions, sums, 0, outputs));
            assertThat(Arrays.copyOf(sums, expected.length)).as("%s", kernels).containsExactly(expected, within(0f));
        }
    }

    @ParameterizedTest
    @CsvSource({"3, 1, 1", "3, 40, 30", "5, 8, 2", "5, 128, 11", "7, 17, 5"})
    void stencils(int size, int channels, int width) {
        int step = Kernels.aligned(channels);
        Matrix matrix = new Matrix(integers(size * size * channels), integers(channels), size * size, channels);
        float[][] rows = new float[size][];
        Arrays.setAll(rows, _ -> integers(Kernels.room(width + size, step)));
        for (Kernels kernels : ALL) {
            float[] sums = integers(width * step);
            Scope.run(new JavaBackend(), () -> kernels.stencil(matrix, size).apply(rows, width, sums));
            for (int i = 0; i < width * channels; i++) {
                int at = i / channels * step + i % channels;
                float expected = matrix.biases()[i % channels];
                for (int tap = 0; tap < size * size; tap++) {
                    expected +=
                            rows[tap / size][at + tap % size * step] * matrix.weights()[tap * channels + i % channels];
                }
                assertThat(sums[at] - expected).as("%s", kernels).isZero();
            }
        }
    }

    @Test
    void theGateIsASigmoid() {
        float[] gates = {-1e30f, -40, -16, -9, -4, -1, -0.01f, 0, 0.3f, 2, 5, 11, 16, 1e30f};
        float[] values = new float[gates.length];
        Arrays.fill(values, 1);
        Loops.gate(values, gates, gates.length);
        for (int i = 0; i < gates.length; i++) {
            assertThat(Math.abs(values[i] - 1 / (1 + Math.exp(-gates[i])))).isLessThan(2e-6);
        }
    }

    private float[] integers(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = random.nextInt(-50, 50);
        }
        return values;
    }
}
