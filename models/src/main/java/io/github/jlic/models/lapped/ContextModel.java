package io.github.jlic.models.lapped;

import static io.github.jlic.models.lapped.ContextParts.join;

import io.github.jlic.models.Conditions;
import io.github.jlic.models.Rate;
import io.github.jlic.models.latent.ChannelGroups;
import io.github.jlic.models.latent.Checkerboard;
import io.github.jlic.models.latent.ConditionalCodec;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.Hyperprior;
import io.github.jlic.models.latent.LatentCodec;
import io.github.jlic.models.layers.Convolution;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Initialiser;
import io.github.jlic.models.layers.Kernel;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The latent codec: a hyperprior sets a state, and each checkerboard half of each channel group is predicted from that
 * state and then updates it. The constant factors only set learning rates.
 *
 * <pre>
 * tune, step ─┐           y, group 0     y, group 0
 *             ▼               ▼              ▼
 *      ẑ ─► state ─► pass 0 (■□) ─► pass 1 (□■) ─► … ─► state ─► correction
 *                         ▼              ▼                           ▼
 *                         └──────────────┴───── ŷ ─────────────────► + ─► synthesis
 * </pre>
 */
final class ContextModel {
    private static final int HYPER_STRIDE = 4;

    /** The logarithm of the step, whether the tune is for the eye, and their product. */
    private static final int CONDITIONS = 3;

    private final Widths widths;
    private final Materials materials;
    private final ContextParts parts;
    private final Parameters weights;
    private final EntropyArithmetic entropy;
    private final Distribution hyperDistribution;
    private final Layer hyperAnalysis;
    private final Layer hyperUp;
    private final Layer hyperMix;
    private final List<ContextPass> passes = new ArrayList<>();
    private final Layer correction;

    /** From the conditions to what they add to the state and to the log steps. */
    private final Optional<Layer> conditioning;

    ContextModel(Widths widths, Materials materials) {
        this.widths = widths;
        this.materials = materials;
        parts = new ContextParts(widths, materials);
        weights = materials.parameters();
        entropy = materials.entropy();
        Tensor hyperLogScales = weights.trainable("z_log_scale", Initialiser.ZERO, 1, widths.hyper(), 1, 1);
        hyperDistribution = HeavyTailedGaussian.perChannel(entropy, hyperLogScales.times(4));
        hyperAnalysis = hyperAnalysis();
        hyperUp = hyperUp();
        hyperMix = parts.mix("hyper_mix");
        int first = 0;
        for (int group = 0;
                group < widths.groups().size();
                first += widths.groups().get(group++)) {
            passes.add(new ContextPass(parts, group, first, false));
            passes.add(new ContextPass(parts, group, first, true));
        }
        correction = materials
                .branch()
                .convolution(weights.kernel(
                                "correction", Convolution.of(widths.state(), widths.latent(), 1), Initialiser.ZERO)
                        .scaleOutputs(0.1));
        conditioning = widths.tunes() ? Optional.of(conditioning()) : Optional.empty();
    }

    LatentCodec given(Conditions conditions) {
        return (latent, quantiser) -> {
            Optional<List<Tensor>> offsets = conditioning.map(
                    layer -> layer.apply(features(conditions)).splitChannels(widths.state(), widths.latent()));
            Layer hyperSynthesis = Layer.sequence(
                    hyperUp,
                    state -> offsets.map(both -> state.plus(entropy.narrow(both.getFirst())))
                            .orElse(state),
                    hyperMix);
            ConditionalCodec main = groups(offsets.map(both -> entropy.leave(both.getLast())));
            LatentCodec hyperCodec =
                    (hyperLatent, hyperQuantiser) -> hyperQuantiser.symbols(hyperLatent, hyperDistribution);
            return new Hyperprior(
                            hyperAnalysis,
                            widths.hyper(),
                            HYPER_STRIDE,
                            hyperCodec,
                            hyperSynthesis,
                            corrected(spaced(main)))
                    .code(latent, quantiser);
        };
    }

    private Layer conditioning() {
        Tensor toState = weights.trainable("conditions", Initialiser.ZERO, CONDITIONS, widths.state(), 1, 1)
                .permute(1, 0, 2, 3)
                .times(4);
        Tensor toSteps = weights.trainable("look_steps", Initialiser.ZERO, 1, widths.latent(), 1, 1)
                .permute(1, 0, 2, 3)
                .times(Tensor.of(new float[] {0, 2, 0}, 1, CONDITIONS, 1, 1));
        int outputs = widths.state() + widths.latent();
        return entropy.precise()
                .convolution(new Kernel(
                        "conditions",
                        Convolution.of(CONDITIONS, outputs, 1),
                        join(toState, toSteps),
                        Tensor.full(0, outputs)));
    }

    private Tensor features(Conditions conditions) {
        int look = conditions.look() ? 1 : 0;
        Tensor features = Tensor.tabulate(
                i -> {
                    double level = StrictMath.log(conditions.steps().get(i / CONDITIONS) / Rate.Variable.TYPICAL_STEP);
                    return switch (i % CONDITIONS) {
                        case 0 -> level;
                        case 1 -> look;
                        default -> look * level;
                    };
                },
                conditions.steps().size(),
                CONDITIONS,
                1,
                1);
        return entropy.snap(entropy.precise().enter(features));
    }

    /** Sees the size of every channel, and the signed values of the first group. */
    private Layer hyperAnalysis() {
        int low = widths.groups().getFirst();
        int hidden = widths.state() / 2;
        Kernel in = weights.kernel("hyper_in", Convolution.of(widths.latent() + low, hidden, 1))
                .scaleInputs(join(Tensor.full(1, widths.latent()), parts.gains.slice(0, 0, low)));
        Kernel down = weights.kernel(
                        "hyper_down", Convolution.of(hidden * HYPER_STRIDE * HYPER_STRIDE, widths.hyper(), 1))
                .afterSpaceToDepth(HYPER_STRIDE)
                .scaleOutputs(2);
        return Layer.sequence(
                y -> Tensor.concat(1, List.of(ContextParts.magnitude(y), y.slice(1, 0, low))),
                materials.branch().convolution(in).rectified(),
                x -> Maps.spaceToDepth(x, HYPER_STRIDE),
                materials.branch().convolution(down),
                Tensor::asFloat);
    }

    private Layer hyperUp() {
        Kernel up = weights.kernel(
                        "hyper_up", Convolution.of(widths.hyper(), widths.state() * HYPER_STRIDE * HYPER_STRIDE, 1))
                .scaleInputs(Tensor.scalar(0.5))
                .beforeDepthToSpace(HYPER_STRIDE);
        return Layer.sequence(entropy::enter, entropy.convolution(up), x -> Maps.depthToSpace(x, HYPER_STRIDE));
    }

    private ConditionalCodec groups(Optional<Tensor> tuneSteps) {
        return new ChannelGroups(IntStream.range(0, widths.groups().size())
                .mapToObj(group -> new ChannelGroups.Group(
                        widths.groups().get(group),
                        new Checkerboard(
                                passes.get(2 * group).given(tuneSteps),
                                passes.get(2 * group + 1).given(tuneSteps))))
                .toList());
    }

    /** The passes count the latent in units of the spacing, so that their symbols are whole numbers. */
    private ConditionalCodec spaced(ConditionalCodec codec) {
        double spacing = parts.quantisation.spacing();
        return (latent, context, quantiser) -> {
            ConditionalCodec.Coded coded =
                    codec.code(latent.map(latent.extent(), y -> y.times(1 / spacing)), context, quantiser);
            return new ConditionalCodec.Coded(coded.latent().times(spacing), coded.context());
        };
    }

    /** The final state refines the decoded values. Only the synthesis sees the result, so it need not be exact. */
    private ConditionalCodec corrected(ConditionalCodec codec) {
        return (latent, context, quantiser) -> {
            ConditionalCodec.Coded coded = codec.code(latent, context, quantiser);
            Tensor refined = correction.applyAndAdd(entropy.leave(coded.context()), coded.latent());
            return new ConditionalCodec.Coded(refined, coded.context());
        };
    }
}
