package io.github.jlic.models.coding;

import io.github.jlic.models.tensor.AdamMoments;
import io.github.jlic.models.tensor.Autograd;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Tensor;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Feature maps under Langevin dynamics: each step goes down the gradient and, if it is warm, in a random direction. */
final class SearchVariable {
    private final Tensor position;
    private final AdamMoments moments;
    private @Nullable Tensor variable;
    private int steps;

    /** Starts at a copy of {@code start}. Its tensors belong to the present scope. */
    SearchVariable(Tensor start) {
        position = start.times(1);
        moments = new AdamMoments(position.times(0), position.times(0));
    }

    Tensor position() {
        return position;
    }

    /** The position, set to collect the gradient for the next move. Make that move in the same scope. */
    Tensor variable() {
        variable = Autograd.variable(position);
        return variable;
    }

    /** Goes down the gradient, further where it is steeper. */
    void slide(double rate) {
        gradient().ifPresent(gradient -> Autograd.descend(position, gradient, rate));
    }

    /**
     * Takes a step of about the same length in each value.
     *
     * @param temperature the spread of the random move; 0 is plain descent
     */
    void step(double rate, double temperature, RandomGenerator random) {
        gradient().ifPresent(gradient -> Autograd.descend(position, moments.direction(gradient, ++steps), rate));
        if (temperature > 0) {
            Extent extent = position.extent();
            float[] noise = new float[extent.count()];
            for (int i = 0; i < noise.length; i++) {
                noise[i] = (float) random.nextGaussian();
            }
            Autograd.descend(position, Tensor.ofInterleaved(noise, extent), temperature);
        }
    }

    private Optional<Tensor> gradient() {
        return Optional.ofNullable(variable).flatMap(Autograd::gradient);
    }
}
