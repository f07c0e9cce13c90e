package io.github.jlic.models.coding;

import static io.github.jlic.models.Network.STRIDE;

import io.github.jlic.entropy.RansDecoder;
import io.github.jlic.models.Conditions;
import io.github.jlic.models.Model;
import io.github.jlic.models.Network;
import io.github.jlic.models.Rate;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.UnaryOperator;

/** A model's work on one tile of one picture at one step. */
final class TileNetwork {
    /** A tile's stream, and its latent as the decoder will have it. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Encoded(byte[] stream, LatentTile latent) {}

    /** Pixels cross to the heap in bands: arrays of megabytes would miss the caches and make the collector grow the heap. */
    private static final int BAND_ROWS = 32;

    private final Model model;
    private final Conditions conditions;
    private final Network network;
    private final TileGrid grid;
    private final boolean draft;
    private final float offset;
    private final float divisor;

    TileNetwork(Model model, TileGrid grid, Conditions conditions, boolean draft) {
        this.conditions = conditions;
        this.draft = draft;
        this.model = model;
        this.network = model.network(conditions);
        this.grid = grid;
        Rate rate = model.file().architecture().rate();
        offset = (float) rate.offset();
        divisor = (float) rate.divisor(conditions.steps().getFirst());
    }

    /** The latent positions that the transforms of a tile work on. */
    Region window(Region tile) {
        return grid.withHalo(tile, model.file().architecture().halo());
    }

    /** Encodes with a search, and calls {@code afterStep} after each of its steps. */
    Encoded search(Region tile, RgbSource source, Settings settings, Runnable afterStep) {
        try (Scope scope = new Scope(model.backend())) {
            return scope.own(() -> {
                Region window = window(tile);
                Tensor pixels = input(window, source);
                Tensor around = model.analysis(conditions).apply(pixels);
                Tensor latent = crop(around, window, tile);
                Region shown = grid.pixels(window);
                UnaryOperator<Tensor> inLevels = scaled -> crop(scaled, window.scaled(STRIDE), shown)
                        .times(divisor)
                        .plus(offset);
                Tensor original = inLevels.apply(pixels);
                Layer synthesis = model.differentiable(conditions).synthesis();
                // The neighbouring tiles count as coded without loss, and the padding does not count.
                UnaryOperator<Tensor> distortion = decoded -> {
                    Tensor errors = Maps.pad(
                            decoded.minus(latent),
                            tile.x() - window.x(),
                            window.right() - tile.right(),
                            tile.y() - window.y(),
                            window.bottom() - tile.bottom());
                    return settings.loss()
                            .of(original, inLevels.apply(synthesis.apply(around.plus(errors))))
                            .sum(0)
                            .times(3.0 * shown.area() / divisor / divisor);
                };
                SearchState state = new SearchState(model, conditions, latent, distortion, scope);
                SearchState.Encoding best = new Search(state, model.file().variableRate(), settings).run(afterStep);
                return new Encoded(best.stream(), LatentTile.of(tile, best.decoded()));
            });
        }
    }

    Encoded encode(Region tile, RgbSource source) {
        return Scope.call(model.backend(), () -> {
            Region window = window(tile);
            Tensor latent =
                    Scope.result(() -> crop(model.analysis(conditions).apply(input(window, source)), window, tile));
            SymbolWriter writer = new SymbolWriter(model.maxSymbol());
            Tensor decoded = network.latentCodec().code(Latent.of(latent), writer);
            return new Encoded(writer.finish(), LatentTile.of(tile, decoded));
        });
    }

    LatentTile decode(Region tile, ByteBuffer stream) {
        RansDecoder decoder = new RansDecoder(stream);
        Latent unknown = Latent.unknown(extent(tile, network.latentChannels()));
        LatentTile decoded = Scope.call(
                model.backend(),
                () -> LatentTile.of(
                        tile, network.latentCodec().code(unknown, new SymbolReader(decoder, model.maxSymbol()))));
        decoder.finish();
        return decoded;
    }

    /** Gives {@code sink} the pixels of {@code wanted}, from the latent of a window around them. */
    void synthesise(Region window, List<LatentTile> parts, Region wanted, RgbSink sink) {
        Scope.run(model.backend(), () -> {
            Layer synthesis = draft ? model.draftSynthesis(conditions) : model.synthesis(conditions);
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
