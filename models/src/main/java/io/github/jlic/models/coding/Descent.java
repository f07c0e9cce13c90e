package io.github.jlic.models.coding;

import io.github.jlic.models.tensor.Scope;

/** A way to lower the cost of a {@link SearchState}, in rounds. */
sealed interface Descent permits AnnealedDescent, TrellisDescent {
    /** Takes a step, counted from 0, of a round of {@code steps}. Call it within {@code scope}. */
    void step(int step, int steps, Scope scope);
}
