package io.github.jlic.models.coding;

import static io.github.jlic.models.Network.STRIDE;

import io.github.jlic.entropy.RansDecoder;
import io.github.jlic.models.Model;
import io.github.jlic.models.Network;
import io.github.jlic.models.Rate;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.UnaryOperator;

/** A model's work on one tile of one picture at one step. */
final class TileNetwork {
    /** A tile's stream, and its latent as the decoder will have it. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Encoded(byte[] stream, LatentTile latent) {}

    private static final Script PAD_WITH_ZEROS =
            new Script("x, edges", "return torch.constant_pad_nd(x, annotate(List[int], edges.tolist()))");

    /** Pixels cross to the heap in bands: arrays of megabytes would miss the caches and make the collector grow the heap. */
    private static final int BAND_ROWS = 32;

    private final Model model;
    private final Network network;
    private final TileGrid grid;
    private final boolean draft;
    private final float offset;
    private final float divisor;

    TileNetwork(Model model, TileGrid grid, double step, boolean draft) {
        this.draft = draft;
        this.model = model;
        this.network = model.network();
        this.grid = grid;
        Rate rate = model.file().architecture().rate();
        offset = (float) rate.offset();
        divisor = (float) rate.divisor(step);
    }

    /** The latent positions that the transforms of a tile work on. */
    Region window(Region tile) {
        return grid.withHalo(tile, model.file().architecture().halo());
    }

    /** Encodes with a search, and calls {@code afterStep} after each of its steps. */
    Encoded search(Region tile, RgbSource source, Settings settings, Runnable afterStep) {
        try (Scope scope = new Scope()) {
            return scope.own(() -> {
                Region window = window(tile);
                Tensor pixels = input(window, source);
                Tensor around = model.analysis().apply(pixels);
                Tensor latent = crop(around, window, tile);
                Tensor margins = Tensor.ofIndexes(
                        tile.x() - window.x(),
                        window.right() - tile.right(),
                        tile.y() - window.y(),
                        window.bottom() - tile.bottom());
                Network differentiable = model.differentiable();
                // The neighbouring tiles count as coded without loss, and the padding does not count.
                UnaryOperator<Tensor> squaredError = decoded -> {
                    Tensor whole = around.plus(PAD_WITH_ZEROS.call(decoded.minus(latent), margins));
                    Tensor errors = differentiable.synthesis().apply(whole).minus(pixels);
                    return crop(errors, window.scaled(STRIDE), grid.pixels(window))
                            .square()
                            .sum(0, 1, 2, 3);
                };
                Proposal proposal = new Proposal(model, latent, squaredError, scope);
                Proposal.Encoding best = new Search(proposal, model.file().variableRate(), settings).run(afterStep);
                return new Encoded(best.stream(), LatentTile.of(tile, best.decoded()));
            });
        }
    }

    Encoded encode(Region tile, RgbSource source) {
        return Scope.call(() -> {
            Region window = window(tile);
            Tensor latent = Scope.result(() -> crop(model.analysis().apply(input(window, source)), window, tile));
            SymbolWriter writer = new SymbolWriter(model.maxSymbol());
            Tensor decoded = network.latentCodec().code(Latent.of(latent), writer);
            return new Encoded(writer.finish(), LatentTile.of(tile, decoded));
        });
    }

    LatentTile decode(Region tile, ByteBuffer stream) {
        RansDecoder decoder = new RansDecoder(stream);
        Latent unknown = Latent.unknown(extent(tile, network.latentChannels()));
        LatentTile decoded = Scope.call(() ->
                LatentTile.of(tile, network.latentCodec().code(unknown, new SymbolReader(decoder, model.maxSymbol()))));
        decoder.finish();
        return decoded;
    }

    /** Gives {@code sink} the pixels of {@code wanted}, from the latent of a window around them. */
    void synthesise(Region window, List<LatentTile> parts, Region wanted, RgbSink sink) {
        Scope.run(() -> {
            Layer synthesis = draft ? model.draftSynthesis() : model.synthesis();
            Tensor scaled = synthesis.apply(LatentTile.assemble(window, network.latentChannels(), parts));
            for (Region band : wanted.bands(BAND_ROWS)) {
                float[] rgb = Scope.call(
                        () -> crop(scaled, window.scaled(STRIDE), band).toInterleaved());
                for (int i = 0; i < rgb.length; i++) {
                    rgb[i] = rgb[i] * divisor + offset;
                }
                sink.write(band, rgb);
            }
        });
    }

    /** The scaled pixels under some latent positions, with the picture's edges repeated as padding. */
    private Tensor input(Region positions, RgbSource source) {
        Region pixels = grid.pixels(positions);
        return Scope.result(() -> {
            Tensor read = Tensor.ofInterleaved(
                    extent(pixels, 3),
                    values -> pixels.bands(BAND_ROWS).forEach(band -> values.put(scale(source.read(band)))));
            return Maps.extend(read, positions.height() * STRIDE, positions.width() * STRIDE);
        });
    }

    private float[] scale(float[] rgb) {
        float gain = 1 / divisor;
        for (int i = 0; i < rgb.length; i++) {
            rgb[i] = (rgb[i] - offset) * gain;
        }
        return rgb;
    }

    private static Tensor crop(Tensor maps, Region whole, Region part) {
        return Maps.crop(maps, part.y() - whole.y(), part.x() - whole.x(), part.height(), part.width());
    }

    private static Extent extent(Region region, int channels) {
        return new Extent(1, channels, region.height(), region.width());
    }
}
