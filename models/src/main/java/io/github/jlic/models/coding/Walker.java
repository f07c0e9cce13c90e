package io.github.jlic.models.coding;

import io.github.jlic.models.tensor.AdamMoments;
import io.github.jlic.models.tensor.Autograd;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Tensor;
import java.util.random.RandomGenerator;

/** Feature maps under Langevin dynamics: each step goes down the gradient and, if it is warm, in a random direction. */
final class Walker {
    private final Tensor position;
    private final AdamMoments moments;
    private int steps;

    /** Starts at a copy of {@code start}. Its tensors belong to the present scope. */
    Walker(Tensor start) {
        position = start.times(1);
        moments = new AdamMoments(position.times(0), position.times(0));
    }

    Tensor position() {
        return position;
    }

    /**
     * Takes a step.
     *
     * @param variable a variable of {@link #position} that has collected a gradient
     * @param temperature the spread of the random move; 0 is plain descent
     */
    void step(Tensor variable, double rate, double temperature, RandomGenerator random) {
        Autograd.gradient(variable)
                .ifPresent(gradient -> Autograd.descend(position, moments.direction(gradient, ++steps), rate));
        if (temperature > 0) {
            Extent extent = position.extent();
            float[] noise = new float[extent.count()];
            for (int i = 0; i < noise.length; i++) {
                noise[i] = (float) random.nextGaussian();
            }
            Autograd.descend(position, Tensor.ofInterleaved(noise, extent), temperature);
        }
    }
}
