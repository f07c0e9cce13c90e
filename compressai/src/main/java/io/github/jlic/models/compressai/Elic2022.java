package io.github.jlic.models.compressai;

import io.github.jlic.models.Network;
import io.github.jlic.models.latent.ChannelGroups;
import io.github.jlic.models.latent.Checkerboard;
import io.github.jlic.models.latent.ConditionalCodec;
import io.github.jlic.models.latent.GaussianConditional;
import io.github.jlic.models.latent.Hyperprior;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * ELIC (He et al., 2022): uneven groups of channels, each coded as a checkerboard.
 *
 * <p>In its shape, {@code channel_context} is the two hidden widths of the network that reads the earlier groups, and
 * {@code head} those of each group's last network, two a group; {@code [0]} stands for widths that fall evenly.
 */
public final class Elic2022 extends CompressAiArchitecture {
    private static final String GROUP = Parts.COMPOSED_MAIN + "latent_codec.y";
    private static final String CHANNEL_CONTEXT = Parts.COMPOSED_MAIN + "channel_context.y";

    /** For {@link java.util.ServiceLoader}. */
    public Elic2022() {
        super("elic2022-official", """
                {"N": 192, "groups": [16, 16, 32, 64, 192], "channel_context": [224, 128], "head": [0]}""");
    }

    @Override
    public int halo() {
        return 9;
    }

    /** The hidden widths can be spelt in several ways, and the tensors' shapes fix them. */
    @Override
    public String canonicalShape(Dimensions dimensions) {
        return dimensions.canonical(Set.of("N", "groups")::contains);
    }

    @Override
    Network build(Dimensions dimensions, Parts parts) {
        int n = halvable(dimensions, "N");
        int m = Arrays.stream(positive(dimensions.list("groups"))).sum();
        UnaryOperator<Stack> down = stack -> stack.down(5, n).repeat(3, Blocks::bottleneck);
        Stack analysis = parts.transform("g_a", 3)
                .repeat(2, down)
                .then(Blocks::attention)
                .then(down)
                .in(parts.trunk)
                .down(5, m)
                .then(Blocks::attention);
        Stack synthesis = parts.transform("g_s", m)
                .then(Blocks::attention)
                .up(n)
                .repeat(3, Blocks::bottleneck)
                .up(n)
                .then(Blocks::attention)
                .repeat(3, Blocks::bottleneck)
                .up(n)
                .repeat(3, Blocks::bottleneck)
                .in(parts.trunk)
                .up(3);
        Stack hyperAnalysis = parts.transform(Parts.COMPOSED_HYPER + "h_a", m);
        hyperAnalysis.convolve(3, n).relu().down(5, n).relu().in(parts.trunk).down(5, n);
        Stack hyperSynthesis = parts.exact(Parts.COMPOSED_HYPER + "h_s", n);
        hyperSynthesis.up(n).relu().up(3 * n / 2).relu().transposed(3, 2 * n);
        Hyperprior codec = parts.hyperprior(
                Parts.COMPOSED_HYPER, hyperAnalysis.build(), n, hyperSynthesis, groups(dimensions, parts, 2 * n));
        return new Network(analysis.build(), codec, synthesis.build(), m);
    }

    /** The context that passes from group to group is the hyperprior's, followed by all decoded groups. */
    private static ChannelGroups groups(Dimensions dimensions, Parts parts, int hyper) {
        GaussianConditional gaussian = new GaussianConditional(parts.entropy);
        List<ChannelGroups.Group> groups = new ArrayList<>();
        int earlier = 0;
        for (int channels : dimensions.list("groups")) {
            int group = groups.size();
            Layer given = group == 0 ? x -> x : channelContext(dimensions, parts, group, hyper, earlier);
            Layer head = head(dimensions, parts, group, hyper);
            Checkerboard halves = parts.checkerboard(gaussian, GROUP + group + ".", channels, head);
            groups.add(new ChannelGroups.Group(channels, (latent, context, quantiser) -> {
                Tensor decoded =
                        halves.code(latent, given.apply(context), quantiser).latent();
                return new ConditionalCodec.Coded(
                        decoded, Tensor.concat(1, List.of(context, parts.entropy.enter(decoded))));
            }));
            earlier += channels;
        }
        return new ChannelGroups(groups);
    }

    private static Layer channelContext(Dimensions dimensions, Parts parts, int group, int hyper, int earlier) {
        int[] hidden = positive(dimensions.list("channel_context", 2));
        Stack stack = parts.exact(CHANNEL_CONTEXT + group, earlier);
        stack.convolve(5, hidden[0]).relu().convolve(5, hidden[1]).relu();
        Layer network = stack.convolve(5, 2 * dimensions.list("groups")[group]).build();
        return context -> {
            List<Tensor> both = context.splitChannels(hyper, earlier);
            return Tensor.concat(1, List.of(network.apply(both.get(1)), both.get(0)));
        };
    }

    private static Layer head(Dimensions dimensions, Parts parts, int group, int hyper) {
        int[] groups = dimensions.list("groups");
        int outputs = 2 * groups[group];
        int inputs = (group == 0 ? outputs : 2 * outputs) + hyper;
        Stack stack = parts.exact(GROUP + group + ".entropy_parameters", inputs);
        for (int layer = 0; layer < 2; layer++) {
            int width = dimensions.list("head")[0] == 0
                    ? Math.max(hyper, (inputs * (2 - layer) + outputs * (1 + layer)) / 3)
                    : positive(dimensions.list("head", 2 * groups.length))[2 * group + layer];
            stack.convolve(1, width).relu();
        }
        return stack.convolve(1, outputs).build();
    }

    private static int[] positive(int[] widths) {
        if (Arrays.stream(widths).anyMatch(width -> width == 0)) {
            throw new WeightsException("the shape has a width of zero in " + Arrays.toString(widths));
        }
        return widths;
    }

    @Override
    public Optional<Dimensions> recognise(Map<String, StoredTensor> tensors) {
        List<Integer> groups = new ArrayList<>();
        List<Integer> head = new ArrayList<>();
        for (int group = 0; outputs(tensors, GROUP + group + ".context_prediction") > 0; group++) {
            groups.add(outputs(tensors, GROUP + group + ".context_prediction") / 2);
            head.add(outputs(tensors, GROUP + group + ".entropy_parameters.0"));
            head.add(outputs(tensors, GROUP + group + ".entropy_parameters.2"));
        }
        if (groups.isEmpty()) {
            return Optional.empty();
        }
        List<Integer> hidden =
                List.of(outputs(tensors, CHANNEL_CONTEXT + "1.0"), outputs(tensors, CHANNEL_CONTEXT + "1.2"));
        return Optional.of(Dimensions.parse("{\"N\": %s, \"groups\": %s, \"channel_context\": %s, \"head\": %s}"
                .formatted(outputs(tensors, "g_a.0"), groups, hidden, head)));
    }
}
