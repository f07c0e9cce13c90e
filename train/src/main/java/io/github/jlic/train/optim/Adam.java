package io.github.jlic.train.optim;

import io.github.jlic.models.tensor.AdamMoments;
import io.github.jlic.models.tensor.Tensor;

/** Adam. DJL's cannot be saved, and stalls on small gradients. */
record Adam(TensorStore state) implements Optimiser {
    @Override
    public Tensor direction(String weight, Tensor gradient, int step) {
        return moments(weight, gradient).direction(gradient, step);
    }

    AdamMoments moments(String weight, Tensor gradient) {
        return new AdamMoments(
                state.get(weight + "/mean", () -> Tensor.full(0, gradient.shape())),
                state.get(weight + "/square", () -> Tensor.full(0, gradient.shape())));
    }
}
