package io.github.jlic.models.latent;

import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Tensor;

/**
 * Sends a small hyper-latent first, and codes the latent in the context made from it (Ballé et al., 2018).
 *
 * <pre>
 * y ─► analysis ─► z ─► hyperCodec ─► ẑ ─► synthesis ─► context
 * └───────────────────────────────────────────────────────┴─► main ─► ŷ
 * </pre>
 *
 * @param analysis makes the hyper-latent, which has {@code channels} channels and is {@code stride} times smaller
 * @param hyperCodec codes it
 * @param synthesis makes the context from the decoded hyper-latent, in the entropy arithmetic
 * @param main codes the latent
 */
public record Hyperprior(
        Layer analysis, int channels, int stride, LatentCodec hyperCodec, Layer synthesis, ConditionalCodec main)
        implements LatentCodec {

    @Override
    public Tensor code(Latent latent, Quantiser quantiser) {
        Extent full = latent.extent();
        Extent small = full.reduced(stride).withChannels(channels);
        Latent side = latent.map(
                small, values -> analysis.apply(Maps.extend(values, small.height() * stride, small.width() * stride)));
        Tensor context = synthesis.apply(hyperCodec.code(side, quantiser.forHyperLatent()));
        return main.code(latent, Maps.crop(context, 0, 0, full.height(), full.width()), quantiser)
                .latent();
    }
}
