package io.github.jlic.models.compressai;

import io.github.jlic.models.Network;
import io.github.jlic.models.latent.ConditionalCodec;
import io.github.jlic.models.latent.GaussianConditional;
import io.github.jlic.models.latent.Hyperprior;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.StoredTensor;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The models of Cheng et al. (2020), with one Gaussian in place of their mixture: residual blocks, N channels wide. */
public abstract class Cheng2020 extends CompressAiArchitecture {
    private final boolean attends;
    private final boolean checkered;

    private Cheng2020(String name, boolean attends, boolean checkered) {
        super(name, "{\"N\": 128}");
        this.attends = attends;
        this.checkered = checkered;
    }

    @Override
    public final int halo() {
        return attends ? 11 : 7;
    }

    @Override
    final Network build(Dimensions dimensions, Parts parts) {
        int n = halvable(dimensions, "N");
        UnaryOperator<Stack> attention = attends ? Blocks::attention : stack -> stack;
        UnaryOperator<Stack> down = stack -> Blocks.residualDown(stack, n);
        Stack analysis = parts.transform("g_a", 3)
                .then(down)
                .then(Blocks::residual)
                .then(down)
                .then(attention)
                .then(Blocks::residual)
                .then(down)
                .then(Blocks::residual)
                .in(parts.trunk)
                .down(3, n)
                .then(attention);
        Stack synthesis = parts.transform("g_s", n)
                .then(attention)
                .repeat(2, stack -> stack.then(Blocks::residual).then(Blocks::residualUp))
                .then(attention)
                .then(Blocks::residual)
                .then(Blocks::residualUp)
                .then(Blocks::residual)
                .in(parts.trunk)
                .subpixel(3);
        return new Network(analysis.build(), hyperprior(parts, n), synthesis.build(), n);
    }

    private Hyperprior hyperprior(Parts parts, int n) {
        String prefix = checkered ? Parts.COMPOSED_HYPER : "";
        Stack analysis = parts.transform(prefix + "h_a", n)
                .repeat(2, stack -> stack.convolve(3, n).leaky());
        analysis.down(3, n).leaky().convolve(3, n).leaky().in(parts.trunk).down(3, n);
        Stack synthesis = parts.exact(prefix + "h_s", n)
                .convolve(3, n)
                .leaky()
                .subpixel(n)
                .leaky();
        synthesis.convolve(3, 3 * n / 2).leaky().subpixel(3 * n / 2).leaky().convolve(3, 2 * n);
        return parts.hyperprior(
                prefix, analysis.build(), n, synthesis, checkered ? checkerboard(parts, n) : parts.autoregressive(n));
    }

    private static ConditionalCodec checkerboard(Parts parts, int n) {
        Stack head = parts.exact(Parts.COMPOSED_MAIN + "entropy_parameters", 4 * n);
        head.convolve(1, 10 * n / 3).leaky().convolve(1, 8 * n / 3).leaky().convolve(1, 2 * n);
        return parts.checkerboard(new GaussianConditional(parts.entropy), Parts.COMPOSED_MAIN, n, head.build());
    }

    @Override
    public final Optional<Dimensions> recognise(Map<String, StoredTensor> tensors) {
        int n = outputs(tensors, "g_a.0.conv1");
        boolean matches = n > 0
                && attends == (outputs(tensors, "g_a.3.conv_b.3") > 0)
                && outputs(tensors, (checkered ? Parts.COMPOSED_MAIN : "") + "context_prediction") > 0;
        return matches ? Optional.of(Dimensions.parse("{\"N\": " + n + "}")) : Optional.empty();
    }

    /** Without attention. */
    public static final class Anchor extends Cheng2020 {
        /** For {@link java.util.ServiceLoader}. */
        public Anchor() {
            super("cheng2020-anchor", false, false);
        }
    }

    /** With attention blocks. */
    public static final class Attention extends Cheng2020 {
        /** For {@link java.util.ServiceLoader}. */
        public Attention() {
            super("cheng2020-attn", true, false);
        }
    }

    /** Without attention, and with the checkerboard context of He et al. (2021). */
    public static final class AnchorCheckerboard extends Cheng2020 {
        /** For {@link java.util.ServiceLoader}. */
        public AnchorCheckerboard() {
            super("cheng2020-anchor-checkerboard", false, true);
        }
    }
}
