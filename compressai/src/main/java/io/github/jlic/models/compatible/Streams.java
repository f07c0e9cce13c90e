package io.github.jlic.models.compatible;

import io.github.jlic.entropy.compressai.Cdf;
import io.github.jlic.models.latent.ConditionalCodec;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.GaussianConditional;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.latent.RasterScan;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;
import java.util.List;

/** The quantiser of one picture. Each block is a stream of its own, in the order channel, row, column. */
record Streams(List<Cdf> channelTables, ScaleTables scaleTables, StreamSource source) implements Quantiser {
    @Override
    public Tensor symbols(Latent residuals, Distribution distribution) {
        Extent extent = residuals.extent();
        Tensor known = residuals.values();
        float[] values = known == null ? null : known.toArray();
        int[] symbols = switch (distribution) {
            case GaussianConditional.Scaled gaussian ->
                source.next(
                        scaleTables.tables(),
                        stream -> stream.code(
                                values, scaleTables.choose(gaussian.scales().toArray())));
            default -> {
                int[] channels = new int[extent.count()];
                Arrays.setAll(channels, i -> i / (extent.height() * extent.width()));
                yield source.next(channelTables, stream -> stream.code(values, channels));
            }
        };
        Tensor planar = Tensor.tabulate(i -> symbols[i], 1, extent.channels(), extent.height(), extent.width());
        return Tensor.ofInterleaved(planar.toInterleaved(), extent);
    }

    /** A codec whose one stream is in the order row, column, channel. */
    ConditionalCodec scanning(RasterScan scan) {
        return (latent, context, _) -> source.next(
                scaleTables.tables(),
                stream -> new ConditionalCodec.Coded(
                        scan.code(
                                latent,
                                context,
                                (residuals, scales) -> stream.code(residuals, scaleTables.choose(scales))),
                        context));
    }
}
