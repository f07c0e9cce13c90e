package io.github.jlic.models.coding;

import io.github.jlic.models.tensor.Scope;
import java.util.random.RandomGenerator;

/**
 * Annealed Langevin dynamics over softly rounded symbols, for a model that rounds each symbol by itself.
 *
 * @param lambda the bits that a unit of squared error is worth
 */
record AnnealedDescent(SearchState state, double lambda, boolean variableRate, RandomGenerator random)
        implements Descent {
    /** The hyper-latent moves in this first part of a round; in the rest the latent settles around its rounded values. */
    private static final double HYPER_PART = 0.7;

    /** In bits, for a fixed-rate model, whose latent is not in the units of its pixels. */
    private static final double TYPICAL_VARIANCE_COST = 4;

    private static final double RATE = 0.06;

    /** Noise is tried only in longer rounds, once plain descent has little left to find. */
    private static final int LONGEST_COLD_ROUND = 32;

    private static final double TEMPERATURE = 0.03;

    @Override
    public void step(int step, int steps, Scope scope) {
        double cooled = (step + 1.0) / steps;
        double width = SoftRounding.width(cooled);
        // The synthesis is close to orthonormal, so a symbol's variance adds about as much squared error.
        double varianceCost = variableRate ? lambda * (0.3 + 0.4 * cooled) : TYPICAL_VARIANCE_COST;
        double temperature = steps > LONGEST_COLD_ROUND ? TEMPERATURE * (1 - cooled) : 0;
        SoftRounding hyperLatent = cooled < HYPER_PART ? new SoftRounding(width, varianceCost / 5, scope) : null;
        state.differentiate(lambda, new SoftRounding(width, varianceCost, scope), hyperLatent);
        state.latent().step(RATE, temperature, random);
        if (hyperLatent != null) {
            state.hyperLatent().ifPresent(variable -> variable.step(RATE, temperature, random));
        }
    }
}
