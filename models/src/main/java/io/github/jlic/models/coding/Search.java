package io.github.jlic.models.coding;

import io.github.jlic.models.coding.SearchState.Encoding;
import io.github.jlic.models.tensor.Scope;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Looks for a tile's latent and hyper-latent that cost less than the analysis's.
 *
 * <p>Each level of effort adds one round of {@link Descent} to those below it. Every round ends with a real encoding
 * and the best is kept, so more effort is never worse. The settings were chosen on validation images.
 */
record Search(SearchState state, boolean variableRate, Settings settings) {
    private static final int[] ROUND_STEPS = {3, 5, 8, 12, 20, 32, 60, 100, 200};

    /** How many steps a tile takes. */
    static int steps(int effort) {
        return Arrays.stream(ROUND_STEPS, 0, effort).sum();
    }

    Encoding run(Runnable afterStep) {
        Encoding best = state.encode();
        double firstError = state.error(best);
        double lambda = lambda(best.bits() / firstError);
        double bestCost = best.bits() + lambda * firstError;
        SplittableRandom random = new SplittableRandom(0);
        Descent descent = best.trellisBlocks().isEmpty()
                ? new AnnealedDescent(state, lambda, variableRate, random)
                : new TrellisDescent(state, lambda, settings.look(), random);
        for (int round = 0; round < settings.effort(); round++) {
            for (int step = 0; step < ROUND_STEPS[round]; step++) {
                step(descent, step, ROUND_STEPS[round]);
                afterStep.run();
            }
            Encoding candidate = state.encode();
            double cost = candidate.bits() + lambda * state.error(candidate);
            if (cost < bestCost) {
                best = candidate;
                bestCost = cost;
            }
        }
        return best;
    }

    /** The bits that a unit of squared error is worth. */
    private double lambda(double bitsPerError) {
        // A fixed-rate model does not say what it was trained for, so it gets the usual slope of a photograph's curve.
        return variableRate ? Settings.bitsPerError(settings.nominalStep() / settings.step()) : 0.65 * bitsPerError;
    }

    private static void step(Descent descent, int step, int steps) {
        try (Scope scope = new Scope()) {
            scope.own(() -> {
                descent.step(step, steps, scope);
                return descent;
            });
        }
    }
}
