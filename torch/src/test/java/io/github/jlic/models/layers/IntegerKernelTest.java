package io.github.jlic.models.layers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.WeightsException;
import io.github.jlic.testing.ChildJvm;
import io.github.jlic.testing.Differences;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IntegerKernelTest {
    private static final List<Convolution> SHAPES = List.of(
            Convolution.of(128, 24, 1),
            Convolution.of(8, 8, 3),
            Convolution.depthwise(40, 5),
            Convolution.depthwise(8, 3));

    /** Runs the comparison in a child JVM. */
    public static void main(String[] arguments) {
        checkAllMagnitudes();
        System.out.println("exact");
    }

    @Test
    void itEqualsIntegerArithmeticAtAnyMagnitude() {
        checkAllMagnitudes();
    }

    private static void checkAllMagnitudes() {
        Random random = new Random(1);
        for (Convolution shape : SHAPES) {
            for (int largest : new int[] {100, 4000, 9000, 1 << 17, (1 << 24) - 1}) {
                Scope.run(() -> {
                    IntegerKernel kernel = IntegerKernel.quantise(randomKernel(shape, random), 128, 1 << 12);
                    Extent extent = new Extent(1, shape.inputs(), random.nextInt(1, 20), random.nextInt(1, 30));
                    float[] input = new float[extent.count()];
                    for (int i = 0; i < input.length; i++) {
                        // Inputs at the limit with the signs of the first weights give the largest sums.
                        int worst = Integer.signum(kernel.weights()[i % shape.fanIn()]) * largest;
                        input[i] = i < input.length / 2 ? worst : random.nextInt(-largest, largest + 1);
                    }
                    float[] expected = inLongs(kernel, input, extent);
                    for (boolean single : new boolean[] {Scope.backend().hasExactSingleSums(), false}) {
                        assertThat(Differences.largest(
                                        IntegerKernel.layer(() -> kernel, single)
                                                .apply(Tensor.ofInterleaved(input, extent))
                                                .toInterleaved(),
                                        expected))
                                .isZero();
                    }
                });
            }
        }
    }

    @Test
    void itIsExactOnAnOldCpuAndWhenTheEngineIsToldToCutCorners() throws IOException, InterruptedException {
        ChildJvm sloppy = new ChildJvm(List.of(), Map.of("ONEDNN_DEFAULT_FPMATH_MODE", "BF16"));

        assertThat(ChildJvm.OLD_CPU.run(IntegerKernelTest.class)).contains("exact");
        assertThat(sloppy.run(IntegerKernelTest.class)).contains("exact");
    }

    @Test
    void quantisingStaysCloseToTheFloatLayer() {
        Scope.run(() -> {
            Random random = new Random(2);
            Kernel kernel = randomKernel(SHAPES.get(0), random);
            Tensor input = gaussian(random, 1, 1, 128, 4, 4).times(128).round();

            Tensor exact = IntegerKernel.layer(() -> IntegerKernel.quantise(kernel, 128, 1 << 12), false)
                    .apply(input);

            assertThat(Differences.largest(
                            exact.times(1.0 / 128).toArray(),
                            Floats.SINGLE
                                    .convolution(kernel)
                                    .apply(input.times(1.0 / 128))
                                    .toArray()))
                    .isLessThan(0.06f);
        });
    }

    @Test
    void integersThatCouldOverflowAreRefused() {
        IntegerKernel huge =
                new IntegerKernel(Convolution.of(1, 1, 1), new int[] {Integer.MIN_VALUE}, new int[1], new int[1]);

        assertThatThrownBy(() -> Scope.run(() -> IntegerKernel.layer(() -> huge, true)))
                .isInstanceOf(WeightsException.class);
    }

    private static float[] inLongs(IntegerKernel kernel, float[] input, Extent extent) {
        Convolution shape = kernel.convolution();
        int size = shape.size();
        float[] output = new float[extent.withChannels(shape.outputs()).count()];
        for (int i = 0; i < output.length; i++) {
            int out = i % shape.outputs();
            long sum = kernel.biases()[out];
            for (int tap = 0; tap < shape.fanIn(); tap++) {
                int x = i / shape.outputs() % extent.width() + tap % size - shape.padding();
                int y = i / shape.outputs() / extent.width() + tap / size % size - shape.padding();
                int channel = shape.groups() > 1 ? out : tap / (size * size);
                if (x >= 0 && x < extent.width() && y >= 0 && y < extent.height()) {
                    long value = (long) input[(y * extent.width() + x) * shape.inputs() + channel];
                    sum += kernel.weights()[out * shape.fanIn() + tap] * value;
                }
            }
            output[i] = (float) Math.max(-(1 << 19), Math.min(sum >> kernel.shifts()[out], 1 << 19));
        }
        return output;
    }

    private static Kernel randomKernel(Convolution shape, Random random) {
        return new Kernel(
                "test",
                shape,
                gaussian(random, 1 / Math.sqrt(shape.fanIn()), shape.weightShape()),
                gaussian(random, 1, shape.outputs()));
    }

    private static Tensor gaussian(Random random, double scale, int... shape) {
        float[] values = new float[Arrays.stream(shape).reduce(1, Math::multiplyExact)];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) (scale * random.nextGaussian());
        }
        return Tensor.of(values, shape);
    }
}
