package io.github.jlic.models;

import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.LatentCodec;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.tensor.Tensor;

/**
 * A built network. It lives as long as the scope it was built in, and any number of threads may run it.
 *
 * @param analysis from scaled RGB to a latent that is {@link #STRIDE} times smaller
 * @param synthesis and back
 */
public record Network(Layer analysis, LatentCodec latentCodec, Layer synthesis, int latentChannels) {
    /** Pixels per latent position, each way. */
    public static final int STRIDE = 16;

    /** The picture that a decoder would get. */
    public Tensor roundTrip(Tensor pixels, Quantiser quantiser) {
        return synthesis.apply(latentCodec.code(Latent.of(analysis.apply(pixels)), quantiser));
    }
}
