package io.github.jlic.models.compressai;

import io.github.jlic.models.latent.Autoregressive;
import io.github.jlic.models.latent.Checkerboard;
import io.github.jlic.models.latent.ConditionalCodec;
import io.github.jlic.models.latent.FactorisedPrior;
import io.github.jlic.models.latent.GaussianConditional;
import io.github.jlic.models.latent.Hyperprior;
import io.github.jlic.models.layers.Arithmetic;
import io.github.jlic.models.layers.Convolution;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Kernel;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;

/** The parts that CompressAI's architectures share, made from one set of materials. */
final class Parts {
    /** Where the composed models keep their hyperprior, and the codec of their latent. */
    static final String COMPOSED_HYPER = "latent_codec.hyper.";

    static final String COMPOSED_MAIN = "latent_codec.y.";

    private static final int HYPER_STRIDE = 4;

    final Parameters weights;
    final EntropyArithmetic entropy;

    /** For the last layer of a transform. */
    final Arithmetic trunk;

    private final Arithmetic branch;

    Parts(Materials materials) {
        weights = materials.parameters();
        entropy = materials.entropy().faithful();
        trunk = materials.trunk();
        branch = materials.branch();
    }

    /** Starts a network on which no table depends. */
    Stack transform(String name, int inputs) {
        return new Stack(weights, branch, name, inputs);
    }

    /** Starts a network that leads to means or scales. */
    Stack exact(String name, int inputs) {
        return new Stack(weights, entropy, name, inputs);
    }

    FactorisedPrior factorised(String prefix, int channels) {
        return new FactorisedPrior(weights, entropy, prefix + "entropy_bottleneck", channels);
    }

    Hyperprior hyperprior(String prefix, Layer analysis, int channels, Stack synthesis, ConditionalCodec main) {
        return new Hyperprior(
                analysis,
                channels,
                HYPER_STRIDE,
                factorised(prefix, channels),
                Layer.sequence(entropy::enter, synthesis.build()),
                main);
    }

    /** The joint model of Minnen et al. (2018), for a context twice as wide as the latent. */
    Autoregressive autoregressive(int m) {
        return new Autoregressive(
                entropy,
                new GaussianConditional(entropy),
                window("", m),
                List.of(
                        Stack.kernel(weights, "entropy_parameters.0", Convolution.of(4 * m, 10 * m / 3, 1)),
                        Stack.kernel(weights, "entropy_parameters.2", Convolution.of(10 * m / 3, 8 * m / 3, 1)),
                        Stack.kernel(weights, "entropy_parameters.4", Convolution.of(8 * m / 3, 2 * m, 1))));
    }

    /**
     * The checkerboard model of He et al. (2021).
     *
     * @param head from what the anchors say, zero in their own pass, and then the context, to scales and means
     */
    Checkerboard checkerboard(GaussianConditional gaussian, String prefix, int channels, Layer head) {
        Kernel window = window(prefix, channels);
        int size = window.convolution().size();
        float[] mask = new float[size * size];
        for (int tap = 1; tap < mask.length; tap += 2) {
            mask[tap] = 1;
        }
        Tensor masked = window.weight().times(Tensor.of(mask, size, size));
        Layer spatial = entropy.convolution(new Kernel(window.name(), window.convolution(), masked, window.bias()));
        Checkerboard.Pass pass = (context, positions, anchors) -> gaussian.predict(Scope.result(() -> {
            Tensor given = positions.pack(context);
            Extent packed = given.extent();
            Tensor around = anchors == null
                    ? entropy.enter(Tensor.full(0, packed.batch(), packed.height(), packed.width(), 2 * channels)
                            .permute(0, 3, 1, 2))
                    : positions.pack(spatial.apply(anchors.positions().spread(entropy.enter(anchors.values()))));
            return head.apply(Tensor.concat(1, List.of(around, given)));
        }));
        return new Checkerboard(pass, pass);
    }

    private Kernel window(String prefix, int channels) {
        return Stack.kernel(weights, prefix + "context_prediction", Convolution.of(channels, 2 * channels, 5));
    }
}
