package io.github.jlic.models.coding;

import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;

/**
 * A quantiser for one differentiable pass. It takes a residual as a chance of rounding up rather than down, and gives
 * the expected symbol and the expected bits.
 */
final class SoftRounding implements Relaxation {

    private final double width;
    private final double varianceCost;
    private final Scope home;
    private Tensor cost;

    /**
     * Starts a pass.
     *
     * @param varianceCost the bits charged for the variance of a symbol. The expected symbols alone would hide the error
     *     that rounding will add, and values would settle on the thresholds.
     * @param home keeps the running sum
     */
    SoftRounding(double width, double varianceCost, Scope home) {
        this.width = width;
        this.varianceCost = varianceCost;
        this.home = home;
        this.cost = Tensor.scalar(0);
    }

    /** The width at some point of an annealing, from 0 to 1. */
    static double width(double cooled) {
        return 0.3 * Math.pow(1.0 / 3, cooled);
    }

    /** The bits so far, and the charge for variance. */
    @Override
    public Tensor cost() {
        return cost;
    }

    @Override
    public Tensor symbols(Latent latent, Distribution distribution) {
        Tensor residuals = latent.known();
        Tensor shrunk = distribution.shrink(residuals.detach()).withGradientOf(residuals);
        Tensor below = shrunk.detach().floor();
        // The chance of the integer above, which tends to 0 or 1 as the width goes to 0.
        Tensor chance = shrunk.minus(below)
                .plus(-0.5)
                .times(1 / width)
                .tanh()
                .times(0.5 / Math.tanh(0.5 / width))
                .plus(0.5);
        Tensor low = distribution.bits(below);
        Tensor rise = distribution.bits(below.plus(1)).minus(low);
        Tensor bits =
                low.plus(chance.times(rise.plus(chance.times(-varianceCost).plus(varianceCost))));
        cost = home.own(() -> cost.plus(bits.sum(0, 1, 2, 3)));
        return below.plus(chance);
    }

    @Override
    public Tensor observed(Tensor symbols) {
        // The root of the expected square of a symbol, from its expectation.
        Tensor chance = symbols.minus(symbols.detach().floor());
        return symbols.square().plus(chance.minus(chance.square())).plus(1e-6).sqrt();
    }
}
