package io.github.jlic.models.latent;

import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Tensor;

/**
 * Sends a small summary of the latent first, and codes the latent in the context made from it (Ballé et al., 2018).
 *
 * @param analysis makes the summary, which has {@code channels} channels and is {@code stride} times smaller
 * @param summary codes it
 * @param synthesis makes the context from the decoded summary, in the entropy arithmetic
 * @param main codes the latent
 */
public record Hyperprior(
        Layer analysis, int channels, int stride, LatentCodec summary, Layer synthesis, ConditionalCodec main)
        implements LatentCodec {

    @Override
    public Tensor code(Latent latent, Quantiser quantiser) {
        Extent full = latent.extent();
        Extent small = full.reduced(stride).withChannels(channels);
        Latent side = latent.map(
                small, values -> analysis.apply(Maps.extend(values, small.height() * stride, small.width() * stride)));
        Tensor context = synthesis.apply(summary.code(side, quantiser));
        return main.code(latent, Maps.crop(context, 0, 0, full.height(), full.width()), quantiser)
                .latent();
    }
}
