package io.github.jlic.models.coding;

import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;

/**
 * A quantiser for one differentiable pass. It takes a residual as a chance of rounding up rather than down, and gives
 * the expected symbol and the expected bits.
 */
final class SoftRounding implements Relaxation {
    /** The integer below and the chance of the one above, which tends to 0 or 1 as the width goes to 0. */
    private static final Script CHANCE = new Script("x, width", """
            below = torch.floor(x.detach())
            return below, torch.tanh((x - (below + 0.5)) / width) * (0.5 / torch.tanh(0.5 / width)) + 0.5
            """);

    /** The root of the expected square of a symbol, from its expectation. */
    private static final Script SIZE = new Script("x", """
            chance = x - torch.floor(x.detach())
            return torch.sqrt(x * x + chance * (1 - chance) + 1e-6)
            """);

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
        List<Tensor> parts = CHANCE.callForAll(shrunk, Tensor.scalar(width));
        Tensor below = parts.get(0);
        Tensor chance = parts.get(1);
        Tensor low = distribution.bits(below);
        Tensor rise = distribution.bits(below.plus(1)).minus(low);
        Tensor bits =
                low.plus(chance.times(rise.plus(chance.times(-varianceCost).plus(varianceCost))));
        cost = home.own(() -> cost.plus(bits.sum(0, 1, 2, 3)));
        return below.plus(chance);
    }

    @Override
    public Tensor observed(Tensor symbols) {
        return SIZE.call(symbols);
    }
}
