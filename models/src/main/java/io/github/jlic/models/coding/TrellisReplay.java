package io.github.jlic.models.coding;

import io.github.jlic.entropy.trellis.Trellis;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Prediction;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;

/**
 * A quantiser for one differentiable pass that repeats the symbols a trellis chose in the exact network. In floats it
 * would take another path.
 *
 * <p>The trellis has already weighed each symbol's bits against its error in the latent. So the cost leaves those two
 * out, and its gradient holds only what the trellis cannot see: the synthesis, and the context of later symbols.
 */
final class TrellisReplay implements Relaxation {
    private final List<int[]> blocks;
    private final int settled;
    private final Scope home;
    private Tensor cost;
    private int block;

    /**
     * Starts a pass.
     *
     * @param settled how many of the first blocks get no gradient, so that their symbols stay as they are
     * @param home keeps the running sum
     */
    TrellisReplay(List<int[]> blocks, int settled, Scope home) {
        this.blocks = blocks;
        this.settled = settled;
        this.home = home;
        this.cost = Tensor.scalar(0);
    }

    @Override
    public Tensor cost() {
        return cost;
    }

    @Override
    public Tensor symbols(Latent residuals, Distribution distribution) {
        return symbols(residuals, Tensor.scalar(0), distribution);
    }

    @Override
    public Tensor symbols(Latent latent, Prediction prediction) {
        Distribution distribution = prediction.distribution();
        int[] chosen = blocks.get(block++);
        Tensor symbols = Tensor.ofInterleaved(chosen, latent.extent());
        if (block <= settled) {
            return symbols;
        }
        // A finer step stands for a steeper distortion, in which a value must move less for the same gradient.
        Tensor values = prediction
                .steps()
                .map(steps -> latent.known()
                        .withGradientOf(latent.known().times(steps.detach().square())))
                .orElse(latent.known());
        Tensor residuals = prediction.residuals(values);
        Tensor known = residuals.detach();
        Tensor errorSlope = symbols.minus(known).times(2 * Trellis.BITS_PER_ERROR);
        Tensor slope = distribution.slope(known).orElseThrow();
        Tensor inSteps = prediction
                .steps()
                .map(steps -> values.dividedBy(steps.detach()))
                .orElse(values);
        Tensor terms = distribution
                .bits(chosen, latent.extent())
                .plus(slope.times(residuals))
                .minus(slope.plus(errorSlope).times(inSteps));
        cost = home.own(() -> cost.plus(terms.sum(0, 1, 2, 3)));
        return symbols.withGradientOf(residuals);
    }
}
