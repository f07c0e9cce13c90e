package io.github.jlic.models.layers;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WideMatrixTest {
    private static final Convolution SHAPE = Convolution.of(40, 7, 1);

    @Test
    void givesTheIntegersOfTheConvolution() {
        Random random = new Random(1);
        IntegerKernel kernel = new IntegerKernel(
                SHAPE,
                random.ints(40 * 7, -100_000, 100_000).toArray(),
                random.ints(7, -1 << 20, 1 << 20).toArray(),
                new int[] {0, 5, 12, 18, 20, 22, 24});
        Extent extent = new Extent(2, 40, 3, 5);
        float[] inputs = new float[extent.count()];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = random.nextInt(-1 << 22, 1 << 22);
        }
        Scope.run(() -> {
            Tensor x = Tensor.ofInterleaved(inputs, extent);
            assertThat(WideMatrix.of(kernel).orElseThrow().apply(x).toArray())
                    .isEqualTo(kernel.layer(false).apply(x).toArray());
        });
    }

    @Test
    void leavesWeightsOutOfRangeToTheKernel() {
        int[] weights = new int[40 * 7];
        Arrays.fill(weights, 1 << 23);
        assertThat(WideMatrix.of(new IntegerKernel(SHAPE, weights, new int[7], new int[7])))
                .isEmpty();
    }
}
