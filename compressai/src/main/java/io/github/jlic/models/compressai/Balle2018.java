package io.github.jlic.models.compressai;

import io.github.jlic.models.Network;
import io.github.jlic.models.latent.ConditionalCodec;
import io.github.jlic.models.latent.GaussianConditional;
import io.github.jlic.models.latent.Hyperprior;
import io.github.jlic.models.latent.LatentCodec;
import io.github.jlic.models.latent.Prediction;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.StoredTensor;
import java.util.Map;
import java.util.Optional;

/**
 * The models of Ballé et al. (2018) and Minnen et al. (2018), which share their transforms: four 5x5 convolutions of
 * stride 2, N channels wide, to a latent of M channels.
 */
public abstract class Balle2018 extends CompressAiArchitecture {
    private static final String NARROW = "{\"N\": 128, \"M\": 192}";

    private Balle2018(String name, String defaultDimensions) {
        super(name, defaultDimensions);
    }

    abstract LatentCodec latentCodec(Parts parts, int n, int m);

    /** Whether a checkpoint with these transforms has this latent codec. */
    abstract boolean hasLatentCodec(Map<String, StoredTensor> tensors, int m);

    boolean normalises() {
        return true;
    }

    @Override
    final Network build(Dimensions dimensions, Parts parts) {
        int n = dimensions.get("N");
        int m = dimensions.get("M");
        Stack analysis = parts.transform("g_a", 3)
                .repeat(3, stack -> stack.down(5, n).then(normalises() ? Stack::gdn : Stack::relu))
                .in(parts.trunk)
                .down(5, m);
        Stack synthesis = parts.transform("g_s", m)
                .repeat(3, stack -> stack.up(n).then(normalises() ? Stack::inverseGdn : Stack::relu))
                .in(parts.trunk)
                .up(3);
        return new Network(analysis.build(), latentCodec(parts, n, m), synthesis.build(), m);
    }

    @Override
    public final Optional<Dimensions> recognise(Map<String, StoredTensor> tensors) {
        int n = outputs(tensors, "g_a.0");
        int m = outputs(tensors, "g_a.6");
        boolean matches =
                n > 0 && m > 0 && tensors.containsKey("g_a.1.beta") == normalises() && hasLatentCodec(tensors, m);
        return matches ? Optional.of(Dimensions.parse("{\"N\": " + n + ", \"M\": " + m + "}")) : Optional.empty();
    }

    private static Hyperprior meanAndScale(Parts parts, int n, int m, ConditionalCodec main) {
        Stack analysis =
                parts.transform("h_a", m).convolve(3, n).leaky().down(5, n).leaky();
        Stack synthesis =
                parts.exact("h_s", n).up(m).leaky().up(3 * m / 2).leaky().convolve(3, 2 * m);
        return parts.hyperprior("", analysis.in(parts.trunk).down(5, n).build(), n, synthesis, main);
    }

    /** One density for each channel of the latent. */
    public static class Factorised extends Balle2018 {
        /** For {@link java.util.ServiceLoader}. */
        public Factorised() {
            this("bmshj2018-factorized");
        }

        private Factorised(String name) {
            super(name, NARROW);
        }

        @Override
        LatentCodec latentCodec(Parts parts, int n, int m) {
            return parts.factorised("", m);
        }

        @Override
        boolean hasLatentCodec(Map<String, StoredTensor> tensors, int m) {
            return outputs(tensors, "h_s.0") == 0 && tensors.containsKey("entropy_bottleneck.matrices.0");
        }
    }

    /** The same with ReLU in place of divisive normalisation. */
    public static final class FactorisedRelu extends Factorised {
        /** For {@link java.util.ServiceLoader}. */
        public FactorisedRelu() {
            super("bmshj2018-factorized-relu");
        }

        @Override
        boolean normalises() {
            return false;
        }
    }

    /** A hyperprior predicts the scales of Gaussians around zero. */
    public static final class ScaleHyperprior extends Balle2018 {
        /** For {@link java.util.ServiceLoader}. */
        public ScaleHyperprior() {
            super("bmshj2018-hyperprior", NARROW);
        }

        @Override
        LatentCodec latentCodec(Parts parts, int n, int m) {
            GaussianConditional gaussian = new GaussianConditional(parts.entropy);
            Stack analysis =
                    parts.transform("h_a", m).convolve(3, n).relu().down(5, n).relu();
            return parts.hyperprior(
                    "",
                    Layer.sequence(
                            Tensor::abs, analysis.in(parts.trunk).down(5, n).build()),
                    n,
                    parts.exact("h_s", n)
                            .up(n)
                            .relu()
                            .up(n)
                            .relu()
                            .convolve(3, m)
                            .relu(),
                    (latent, scales, quantiser) ->
                            new ConditionalCodec.Coded(quantiser.symbols(latent, gaussian.given(scales)), scales));
        }

        @Override
        boolean hasLatentCodec(Map<String, StoredTensor> tensors, int m) {
            return outputs(tensors, "h_s.4") == m;
        }
    }

    /** A hyperprior predicts means and scales. */
    public static final class MeanScaleHyperprior extends Balle2018 {
        /** For {@link java.util.ServiceLoader}. */
        public MeanScaleHyperprior() {
            super("mbt2018-mean", NARROW);
        }

        @Override
        LatentCodec latentCodec(Parts parts, int n, int m) {
            GaussianConditional gaussian = new GaussianConditional(parts.entropy);
            return meanAndScale(parts, n, m, (latent, context, quantiser) -> {
                Prediction prediction = gaussian.predict(context);
                Tensor symbols = quantiser.symbols(latent, prediction.means(), prediction.distribution());
                return new ConditionalCodec.Coded(symbols.plus(prediction.means()), context);
            });
        }

        @Override
        boolean hasLatentCodec(Map<String, StoredTensor> tensors, int m) {
            return outputs(tensors, "h_s.4") == 2 * m && outputs(tensors, "context_prediction") == 0;
        }
    }

    /** A hyperprior and the decoded neighbours predict means and scales. */
    public static final class Joint extends Balle2018 {
        /** For {@link java.util.ServiceLoader}. */
        public Joint() {
            super("mbt2018", "{\"N\": 192, \"M\": 192}");
        }

        @Override
        LatentCodec latentCodec(Parts parts, int n, int m) {
            return meanAndScale(parts, n, m, parts.autoregressive(m));
        }

        @Override
        boolean hasLatentCodec(Map<String, StoredTensor> tensors, int m) {
            return outputs(tensors, "context_prediction") > 0;
        }
    }
}
