package io.github.jlic.train.optim;

import io.github.jlic.models.tensor.Tensor;

/** Turns gradients into directions to move in. */
public interface Optimiser {
    /** The optimisers to choose from. */
    enum Kind {
        SOAP,
        ADAM;

        /** An optimiser that keeps its state in {@code state}. */
        public Optimiser create(TensorStore state) {
            return this == SOAP ? new Soap(state) : new Adam(state);
        }
    }

    /** What to subtract from a weight for a learning rate of 1, at a step counted from 1. */
    Tensor direction(String weight, Tensor gradient, int step);
}
