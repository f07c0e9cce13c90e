package io.github.jlic.train.optim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OptimiserTest {
    @Test
    void adamFollowsItsFormulaEvenForTinyGradients() {
        try (TensorStore state = new TensorStore(Map.of())) {
            Optimiser adam = Optimiser.Kind.ADAM.create(state);
            Scope.run(() -> {
                assertThat(adam.direction("w", Tensor.of(new float[] {1e-8f, -3}, 2), 1)
                                .toArray())
                        .containsExactly(new float[] {1, -1}, within(1e-3f));
                // mean 0.09 / 0.19 and square 0.0099 / 0.0199 of the first gradient
                assertThat(adam.direction("w", Tensor.full(0, 2), 2).toArray())
                        .containsExactly(new float[] {0.6716f, -0.6716f}, within(1e-3f));
            });
        }
    }

    /** In its eigenbases a constant gradient is diagonal, so SOAP evens out the singular values. Adam would give signs. */
    @Test
    void soapTurnsAConstantGradientIntoTheNearestOrthogonalMatrix() {
        try (TensorStore state = new TensorStore(Map.of())) {
            Optimiser soap = Optimiser.Kind.SOAP.create(state);
            Scope.run(() -> {
                // A rotation by the angle of cosine 0.8, times diag(3, 1); the noise keeps rounding errors from
                // counting.
                Tensor gradient = Tensor.of(new float[] {2.4f, -0.6f, 1.8f, 0.8f}, 2, 2, 1, 1);
                Random random = new Random(0);
                Tensor sum = Tensor.full(0, 2, 2, 1, 1);
                for (int step = 1; step <= 600; step++) {
                    float[] noise = new float[4];
                    for (int i = 0; i < noise.length; i++) {
                        noise[i] = (float) (0.05 * random.nextGaussian());
                    }
                    Tensor direction = soap.direction("w", gradient.plus(Tensor.of(noise, 2, 2, 1, 1)), step);
                    sum = step > 300 ? sum.plus(direction) : sum;
                }
                assertThat(sum.times(1.0 / 300).toArray())
                        .containsExactly(new float[] {0.8f, -0.6f, 0.6f, 0.8f}, within(0.1f));
            });
        }
    }
}
