package io.github.jlic.models.coding;

import io.github.jlic.models.tensor.Scope;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Moves the values that a trellis aims for. Any change to a block gives all later blocks other paths, so in a round the
 * blocks settle one after the other, and those that are still free make up for the errors of the settled ones.
 *
 * @param lambda the bits that a unit of squared error is worth
 * @param look whether the distortion is that for the eye
 */
record TrellisDescent(SearchState state, double lambda, boolean look, RandomGenerator random) implements Descent {
    /** A shorter round has no time to move the hyper-latent first. */
    private static final int LEAST_STEPS_FOR_HYPER = 12;

    private static final double HYPER_PART = 0.25;
    private static final double HYPER_RATE = 0.05;

    /** For a round of one step. Longer rounds go more slowly, which averages out the noise of the paths. */
    private static final double RATE = 0.028;

    /** The loss for the eye is steep wherever a few errors stand out, and at the full rate the search flies apart. */
    private static final double LOOK_RATE = RATE / 4;

    private static final double RATE_DECAY = 0.2;

    @Override
    public void step(int step, int steps, Scope scope) {
        int hyperSteps = steps < LEAST_STEPS_FOR_HYPER ? 0 : (int) (HYPER_PART * steps);
        List<int[]> blocks = state.encode().trellisBlocks();
        int settled = blocks.size() * Math.max(0, step - hyperSteps) / (steps - hyperSteps);
        SoftRounding hyperLatent = step < hyperSteps ? softHyperLatent((double) step / hyperSteps, scope) : null;
        state.differentiate(lambda, new TrellisReplay(blocks, settled, scope), hyperLatent);
        state.latent().slide((look ? LOOK_RATE : RATE) * Math.pow(steps, -RATE_DECAY));
        if (hyperLatent != null) {
            state.hyperLatent().ifPresent(variable -> variable.step(HYPER_RATE, 0, random));
        }
    }

    private static SoftRounding softHyperLatent(double cooled, Scope scope) {
        return new SoftRounding(SoftRounding.width(cooled), 0.6 + 0.8 * cooled, scope);
    }
}
