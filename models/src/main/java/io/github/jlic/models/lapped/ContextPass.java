package io.github.jlic.models.lapped;

import static io.github.jlic.models.lapped.ContextParts.MAX_LOG_STEP;
import static io.github.jlic.models.lapped.ContextParts.join;

import io.github.jlic.models.latent.Checkerboard;
import io.github.jlic.models.latent.Positions;
import io.github.jlic.models.latent.Prediction;
import io.github.jlic.models.layers.Convolution;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Initialiser;
import io.github.jlic.models.layers.Kernel;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One checkerboard half of one channel group. The constant factors only set learning rates. */
final class ContextPass {
    private final ContextParts parts;
    private final EntropyArithmetic entropy;
    private final int firstChannel;
    private final int channels;

    /** From the state to means, log-scales and, in a model with tunes, the logarithms of local steps. */
    private final Layer head;

    private final Layer embed;
    private final Layer mix;

    /** Raises the scales next to large anchors. In second halves. */
    private final @Nullable Layer neighbours;

    /** Interpolates the means between the anchors. In the second half of the first group, which holds the DC. */
    private final @Nullable Layer lowMean;

    ContextPass(ContextParts parts, int group, int firstChannel, boolean second) {
        this.parts = parts;
        this.firstChannel = firstChannel;
        entropy = parts.entropy;
        channels = parts.widths.groups().get(group);
        Parameters weights = parts.weights;
        int state = parts.widths.state();
        int number = 2 * group + (second ? 1 : 0);
        String name = "passes." + number;
        double spacing = parts.quantisation.spacing();
        Tensor latentGain = parts.gains.slice(0, firstChannel, firstChannel + channels);
        Tensor gain = latentGain.times(spacing);
        Tensor meanScale = inverseRoots(latentGain).times(1 / spacing);
        Tensor prior = parts.priorLogScales.slice(0, firstChannel, firstChannel + channels);
        Kernel heads = weights.kernel(name + ".head", Convolution.of(state, 2 * channels, 1), Initialiser.ZERO)
                .scaleOutputs(join(meanScale.times(0.25), Tensor.full(0.5, channels)))
                .shiftOutputs(join(Tensor.full(0, channels), prior));
        if (parts.widths.tunes()) {
            heads = heads.andOutputsOf(
                    weights.kernel("steps." + number, Convolution.of(state, channels, 1), Initialiser.ZERO)
                            .scaleOutputs(0.25));
        }
        head = entropy.convolution(heads);
        embed = entropy.convolution(weights.kernel(name + ".embed", Convolution.of(2 * channels, state, 1))
                .scaleInputs(join(Tensor.full(1, channels), gain))
                .scaleOutputs(0.5));
        mix = parts.mix(name + ".mix");
        neighbours = second
                ? entropy.convolution(
                        weights.kernel("neighbours." + group, Convolution.depthwise(channels, 3), Initialiser.ZERO))
                : null;
        lowMean = second && group == 0
                ? entropy.precise()
                        .convolution(weights.kernel("low_mean", Convolution.of(channels, channels, 3), Initialiser.ZERO)
                                .scaleInputs(gain)
                                .scaleOutputs(meanScale))
                : null;
    }

    /** The pass, where {@code tuneSteps} is what the tune adds to the log step of each latent channel. */
    Checkerboard.Pass given(Optional<Tensor> tuneSteps) {
        return new Checkerboard.Pass() {
            @Override
            public Prediction predict(Tensor state, Positions positions, Checkerboard.@Nullable Half anchors) {
                List<Tensor> predicted = Scope.results(() -> {
                    List<Tensor> heads = Scope.results(() -> heads(state, positions, anchors));
                    return tuneSteps.map(offsets -> withSteps(heads, offsets)).orElse(heads);
                });
                return new Prediction(
                        predicted.get(0),
                        parts.quantisation.given(predicted.get(1)),
                        predicted.stream().skip(2).findFirst());
            }

            @Override
            public Tensor absorb(Tensor state, Checkerboard.Half half) {
                Layer update = Layer.sequence(
                        values ->
                                Tensor.concat(1, List.of(parts.magnitude.apply(half.offsets()), entropy.enter(values))),
                        seen -> state.plus(half.positions().spread(seen, embed)),
                        mix);
                return update.apply(half.values());
            }
        };
    }

    private List<Tensor> heads(Tensor state, Positions positions, Checkerboard.@Nullable Half anchors) {
        Tensor all = Layer.sequence(positions::pack, head, entropy::leave).apply(state);
        int[] runs = new int[all.extent().channels() / channels];
        Arrays.fill(runs, channels);
        List<Tensor> heads = new ArrayList<>(all.splitChannels(runs));
        if (anchors != null && neighbours != null) {
            Layer raise = Layer.sequence(
                    parts.magnitude, anchors.positions()::spread, neighbours, positions::pack, entropy::leave);
            heads.set(1, raise.applyAndAdd(anchors.offsets(), heads.get(1)));
        }
        if (anchors != null && lowMean != null) {
            Tensor values = anchors.positions().spread(entropy.precise().enter(anchors.values()));
            heads.set(0, heads.get(0).plus(entropy.leave(positions.pack(lowMean.apply(values)))));
        }
        return heads;
    }

    /** Means, the log-scales of symbols that count local steps, and those steps. */
    private List<Tensor> withSteps(List<Tensor> heads, Tensor tuneSteps) {
        Tensor logSteps = heads.get(2)
                .plus(tuneSteps.slice(1, firstChannel, firstChannel + channels))
                .clamp(-MAX_LOG_STEP, MAX_LOG_STEP);
        return List.of(
                heads.get(0),
                heads.get(1).minus(logSteps),
                parts.exponential.orElseThrow().apply(logSteps));
    }

    /** In Java, because a backend's square root may differ between machines and this goes into integer weights. */
    private static Tensor inverseRoots(Tensor vector) {
        float[] values = vector.toArray();
        return Tensor.tabulate(i -> 1 / Math.sqrt(values[i]), values.length);
    }
}
