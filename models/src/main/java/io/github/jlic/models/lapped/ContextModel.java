package io.github.jlic.models.lapped;

import io.github.jlic.models.latent.ChannelGroups;
import io.github.jlic.models.latent.Checkerboard;
import io.github.jlic.models.latent.ConditionalCodec;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.Hyperprior;
import io.github.jlic.models.latent.LatentCodec;
import io.github.jlic.models.latent.Positions;
import io.github.jlic.models.latent.Prediction;
import io.github.jlic.models.layers.Convolution;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Initialiser;
import io.github.jlic.models.layers.Kernel;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The latent codec: a hyperprior sets a state, and each checkerboard half of each channel group is predicted from that
 * state and then updates it. The constant factors only set learning rates.
 */
final class ContextModel {
    private static final int HYPER_STRIDE = 4;
    private static final Script MAGNITUDE = new Script("x", "return torch.log1p(x * x) * 0.5");

    private final Widths widths;
    private final Materials materials;
    private final Parameters weights;
    private final EntropyArithmetic entropy;
    private final Quantisation quantisation;
    private final Layer magnitude;

    /** Whitens each latent channel. */
    private final Tensor gains;

    private final Tensor priorLogScales;

    ContextModel(Widths widths, Materials materials) {
        this.widths = widths;
        this.materials = materials;
        weights = materials.parameters();
        entropy = materials.entropy();
        quantisation = widths.trellis() ? new TrellisQuantisation(entropy) : new Rounding(entropy);
        double spacing = quantisation.spacing();
        magnitude = entropy.ofMagnitude(
                "magnitude",
                symbols -> MAGNITUDE.call(symbols.times(spacing)),
                k -> StrictMath.log1p(k * spacing * k * spacing) / 2);
        gains = weights.fixed("gain", Initialiser.constant(1), 1, widths.latent(), 1, 1)
                .reshape(-1);
        priorLogScales = weights.fixed("log_scale", Initialiser.ZERO, 1, widths.latent(), 1, 1)
                .reshape(-1);
    }

    LatentCodec codec() {
        Tensor summaryLogScales = weights.trainable("z_log_scale", Initialiser.ZERO, 1, widths.hyper(), 1, 1);
        Distribution summary = HeavyTailedGaussian.perChannel(entropy, summaryLogScales.times(4));
        return new Hyperprior(
                hyperAnalysis(),
                widths.hyper(),
                HYPER_STRIDE,
                (latent, quantiser) -> quantiser.symbols(latent, summary),
                hyperSynthesis(),
                corrected(spaced(groups())));
    }

    /** Sees the size of every channel, and the signed values of the first group. */
    private Layer hyperAnalysis() {
        int low = widths.groups().get(0);
        int hidden = widths.state() / 2;
        Kernel in = weights.kernel("hyper_in", Convolution.of(widths.latent() + low, hidden, 1))
                .scaleInputs(join(Tensor.full(1, widths.latent()), gains.slice(0, 0, low)));
        Kernel down = weights.kernel(
                        "hyper_down", Convolution.of(hidden * HYPER_STRIDE * HYPER_STRIDE, widths.hyper(), 1))
                .afterSpaceToDepth(HYPER_STRIDE)
                .scaleOutputs(2);
        return Layer.sequence(
                y -> Tensor.concat(1, List.of(MAGNITUDE.call(y), y.slice(1, 0, low))),
                materials.branch().convolution(in),
                x -> Maps.spaceToDepth(x.relu(), HYPER_STRIDE),
                materials.branch().convolution(down),
                Tensor::asFloat);
    }

    private Layer hyperSynthesis() {
        Kernel up = weights.kernel(
                        "hyper_up", Convolution.of(widths.hyper(), widths.state() * HYPER_STRIDE * HYPER_STRIDE, 1))
                .scaleInputs(Tensor.scalar(0.5))
                .beforeDepthToSpace(HYPER_STRIDE);
        return Layer.sequence(
                entropy::enter, entropy.convolution(up), x -> Maps.depthToSpace(x, HYPER_STRIDE), mix("hyper_mix"));
    }

    private ConditionalCodec groups() {
        List<ChannelGroups.Group> groups = new ArrayList<>();
        int first = 0;
        for (int channels : widths.groups()) {
            int group = groups.size();
            groups.add(new ChannelGroups.Group(
                    channels, new Checkerboard(new Pass(group, first, false), new Pass(group, first, true))));
            first += channels;
        }
        return new ChannelGroups(groups);
    }

    /** The passes count the latent in units of the spacing, so that their symbols are whole numbers. */
    private ConditionalCodec spaced(ConditionalCodec codec) {
        double spacing = quantisation.spacing();
        return (latent, context, quantiser) -> {
            ConditionalCodec.Coded coded =
                    codec.code(latent.map(latent.extent(), y -> y.times(1 / spacing)), context, quantiser);
            return new ConditionalCodec.Coded(coded.latent().times(spacing), coded.context());
        };
    }

    /** The final state refines the decoded values. Only the synthesis sees the result, so it need not be exact. */
    private ConditionalCodec corrected(ConditionalCodec codec) {
        Layer correction = materials
                .branch()
                .convolution(weights.kernel(
                                "correction", Convolution.of(widths.state(), widths.latent(), 1), Initialiser.ZERO)
                        .scaleOutputs(0.1));
        return (latent, context, quantiser) -> {
            ConditionalCodec.Coded coded = codec.code(latent, context, quantiser);
            Tensor refined = coded.latent().plus(correction.apply(entropy.leave(coded.context())));
            return new ConditionalCodec.Coded(refined, coded.context());
        };
    }

    /** Spreads the state in space. */
    private Layer mix(String name) {
        int width = widths.state();
        Kernel project = weights.kernel(name + ".project", Convolution.of(2 * width, width, 1), Initialiser.ZERO);
        return Layer.sequence(
                        entropy.convolution(weights.kernel(name + ".spatial", Convolution.depthwise(width, 5)))
                                .residual(),
                        entropy.convolution(weights.kernel(name + ".expand", Convolution.of(width, 2 * width, 1))),
                        Tensor::relu,
                        entropy.convolution(project.scaleOutputs(0.5)))
                .residual();
    }

    private static Tensor join(Tensor first, Tensor second) {
        return Tensor.concat(0, List.of(first, second));
    }

    /** In Java, because the engine's square root may differ between machines and this goes into integer weights. */
    private static Tensor inverseRoots(Tensor vector) {
        float[] values = vector.toArray();
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) (1 / Math.sqrt(values[i]));
        }
        return Tensor.of(values, values.length);
    }

    /** One checkerboard half of one group. */
    private final class Pass implements Checkerboard.Pass {
        private final int channels;
        private final Layer head;
        private final Layer embed;
        private final Layer mix;

        /** Raises the scales next to large anchors. In second halves. */
        private final @Nullable Layer neighbours;

        /** Interpolates the means between the anchors. In the second half of the first group, which holds the DC. */
        private final @Nullable Layer lowMean;

        Pass(int group, int firstChannel, boolean second) {
            String name = "passes." + (2 * group + (second ? 1 : 0));
            channels = widths.groups().get(group);
            Tensor latentGain = gains.slice(0, firstChannel, firstChannel + channels);
            Tensor gain = latentGain.times(quantisation.spacing());
            Tensor meanScale = inverseRoots(latentGain).times(1 / quantisation.spacing());
            Tensor prior = priorLogScales.slice(0, firstChannel, firstChannel + channels);
            head = entropy.convolution(
                    weights.kernel(name + ".head", Convolution.of(widths.state(), 2 * channels, 1), Initialiser.ZERO)
                            .scaleOutputs(join(meanScale.times(0.25), Tensor.full(0.5, channels)))
                            .shiftOutputs(join(Tensor.full(0, channels), prior)));
            embed = entropy.convolution(weights.kernel(name + ".embed", Convolution.of(2 * channels, widths.state(), 1))
                    .scaleInputs(join(Tensor.full(1, channels), gain))
                    .scaleOutputs(0.5));
            mix = mix(name + ".mix");
            neighbours = second
                    ? entropy.convolution(
                            weights.kernel("neighbours." + group, Convolution.depthwise(channels, 3), Initialiser.ZERO))
                    : null;
            lowMean = second && group == 0
                    ? entropy.precise()
                            .convolution(
                                    weights.kernel("low_mean", Convolution.of(channels, channels, 3), Initialiser.ZERO)
                                            .scaleInputs(gain)
                                            .scaleOutputs(meanScale))
                    : null;
        }

        @Override
        public Prediction predict(Tensor state, Positions positions, Checkerboard.@Nullable Half anchors) {
            List<Tensor> predicted = Scope.results(() -> {
                List<Tensor> heads = head.apply(positions.pack(state)).splitChannels(channels, channels);
                Tensor means = entropy.leave(heads.get(0));
                Tensor logScales = entropy.leave(heads.get(1));
                if (anchors != null && neighbours != null) {
                    Tensor sizes = anchors.positions().spread(magnitude.apply(anchors.symbols()));
                    logScales = logScales.plus(entropy.leave(positions.pack(neighbours.apply(sizes))));
                }
                if (anchors != null && lowMean != null) {
                    Tensor values = anchors.positions().spread(entropy.precise().enter(anchors.values()));
                    means = means.plus(entropy.leave(positions.pack(lowMean.apply(values))));
                }
                return List.of(means, logScales);
            });
            return new Prediction(predicted.get(0), quantisation.given(predicted.get(1)));
        }

        @Override
        public Tensor absorb(Tensor state, Checkerboard.Half half) {
            return Scope.result(() -> {
                Tensor seen = Tensor.concat(1, List.of(magnitude.apply(half.symbols()), entropy.enter(half.values())));
                return mix.apply(state.plus(half.positions().spread(seen, embed)));
            });
        }
    }
}
