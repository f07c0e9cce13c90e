package io.github.jlic.models.coding;

import static io.github.jlic.models.Network.STRIDE;

import io.github.jlic.entropy.RansDecoder;
import io.github.jlic.models.Model;
import io.github.jlic.models.Network;
import io.github.jlic.models.Rate;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.layers.FixedPoint;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.nio.ByteBuffer;

/** A model's work on one tile of one picture at one step. */
final class TileNetwork {
    /** A tile's stream, and its latent as the decoder will have it. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Encoded(byte[] stream, LatentTile latent) {}

    private final Network network;
    private final TileGrid grid;
    private final int maxSymbol;
    private final double offset;
    private final double divisor;

    TileNetwork(Model model, TileGrid grid, double step) {
        this.network = model.network();
        this.grid = grid;
        maxSymbol = FixedPoint.maxSymbol(model.file().architecture().fractionBits());
        Rate rate = model.file().architecture().rate();
        offset = rate.offset();
        divisor = rate.divisor(step);
    }

    Encoded encode(Region tile, RgbSource source) {
        return Scope.call(() -> {
            Region window = grid.withHalo(tile);
            Tensor latent = Scope.result(() -> crop(network.analysis().apply(input(window, source)), window, tile));
            SymbolWriter writer = new SymbolWriter(maxSymbol);
            Tensor decoded = network.latentCodec().code(Latent.of(latent), writer);
            return new Encoded(writer.finish(), new LatentTile(tile, decoded.toInterleaved()));
        });
    }

    LatentTile decode(Region tile, ByteBuffer stream) {
        RansDecoder decoder = new RansDecoder(stream);
        float[] values = Scope.call(() -> network.latentCodec()
                .code(Latent.unknown(extent(tile, network.latentChannels())), new SymbolReader(decoder, maxSymbol))
                .toInterleaved());
        decoder.finish();
        return new LatentTile(tile, values);
    }

    /** The pixels of {@code wanted}, from the latent around them. */
    float[] synthesise(LatentTile window, Region wanted) {
        return Scope.call(() -> {
            Tensor latent = Tensor.ofInterleaved(window.values(), extent(window.region(), network.latentChannels()));
            Tensor pixels =
                    crop(network.synthesis().apply(latent), window.region().scaled(STRIDE), wanted);
            return pixels.times(divisor).plus(offset).toInterleaved();
        });
    }

    /** The scaled pixels under some latent positions, with the picture's edges repeated as padding. */
    private Tensor input(Region positions, RgbSource source) {
        Region pixels = grid.pixels(positions);
        Tensor scaled = Tensor.ofInterleaved(source.read(pixels), extent(pixels, 3))
                .plus(-offset)
                .times(1 / divisor);
        return Maps.extend(scaled, positions.height() * STRIDE, positions.width() * STRIDE);
    }

    private static Tensor crop(Tensor maps, Region whole, Region part) {
        return Maps.crop(maps, part.y() - whole.y(), part.x() - whole.x(), part.height(), part.width());
    }

    private static Extent extent(Region region, int channels) {
        return new Extent(1, channels, region.height(), region.width());
    }
}
