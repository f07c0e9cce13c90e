package io.github.jlic.models.lapped;

import io.github.jlic.models.layers.Convolution;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Grid;
import io.github.jlic.models.layers.Initialiser;
import io.github.jlic.models.layers.Kernel;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.Optional;

/** What the parts of the {@link ContextModel} share. */
final class ContextParts {
    /** Larger offsets count as this one in a function of their size. */
    private static final int MAX_MAGNITUDE = 1023;

    /** With local steps, offsets are no whole numbers. */
    private static final int MAGNITUDES_PER_UNIT = 16;

    /** Local steps lie within this many factors of e from 1. */
    static final int MAX_LOG_STEP = 2;

    private static final int LOG_STEPS_PER_UNIT = 128;

    final Widths widths;
    final Parameters weights;
    final EntropyArithmetic entropy;
    final Quantisation quantisation;

    /** From offsets to how large they are, as the state sees that. */
    final Layer magnitude;

    /** From the logarithms of local steps to the steps, if the model has them. */
    final Optional<Layer> exponential;

    /** Whitens each latent channel. */
    final Tensor gains;

    final Tensor priorLogScales;

    ContextParts(Widths widths, Materials materials) {
        this.widths = widths;
        weights = materials.parameters();
        entropy = materials.entropy();
        quantisation = widths.trellis() ? new TrellisQuantisation(entropy) : new Rounding(entropy);
        double spacing = quantisation.spacing();
        magnitude = entropy.function(
                "magnitude",
                new Grid(0, MAX_MAGNITUDE, widths.tunes() ? MAGNITUDES_PER_UNIT : 1, true),
                offsets -> magnitude(offsets.times(spacing)),
                k -> StrictMath.log1p(k * spacing * k * spacing) / 2);
        Grid logSteps = new Grid(-MAX_LOG_STEP, MAX_LOG_STEP, LOG_STEPS_PER_UNIT, false);
        exponential = widths.tunes()
                ? Optional.of(Layer.sequence(
                        entropy.precise().function("step", logSteps, Tensor::exp, StrictMath::exp), entropy::leave))
                : Optional.empty();
        gains = weights.fixed("gain", Initialiser.constant(1), 1, widths.latent(), 1, 1)
                .reshape(-1);
        priorLogScales = weights.fixed("log_scale", Initialiser.ZERO, 1, widths.latent(), 1, 1)
                .reshape(-1);
    }

    static Tensor magnitude(Tensor x) {
        return Operation.LOG1P.of(x.square()).times(0.5);
    }

    static Tensor join(Tensor first, Tensor second) {
        return Tensor.concat(0, List.of(first, second));
    }

    /** Spreads the state in space. */
    Layer mix(String name) {
        int width = widths.state();
        Kernel project = weights.kernel(name + ".project", Convolution.of(2 * width, width, 1), Initialiser.ZERO);
        return Layer.sequence(
                        entropy.convolution(weights.kernel(name + ".spatial", Convolution.depthwise(width, 5)))
                                .residual(),
                        entropy.convolution(weights.kernel(name + ".expand", Convolution.of(width, 2 * width, 1)))
                                .rectified(),
                        entropy.convolution(project.scaleOutputs(0.5)))
                .residual();
    }
}
