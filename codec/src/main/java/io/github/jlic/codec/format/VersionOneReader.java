package io.github.jlic.codec.format;

import static io.github.jlic.codec.format.Fields.SHORTEST_STREAM;

import io.github.jlic.codec.JlicException;
import io.github.jlic.codec.Tune;
import io.github.jlic.codec.correction.Correction;
import io.github.jlic.codec.image.Metadata.Kind;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.models.coding.TileGrid;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Maps a file of format version 1, whose parts are announced by flags, onto today's types. */
record VersionOneReader(Fields fields, int flags, PictureLayout layout) {
    private static final int LEARNED = 8;
    private static final int METADATA = 16;
    private static final int CORRECTED = 32;
    private static final int LARGE_TILES = 64;
    private static final int REDUCED = 128;
    private static final int FIXED_RATE = 0xFFFF;
    private static final int TILE_SIDE = 40;
    private static final List<Kind> KINDS = List.of(Kind.ICC, Kind.EXIF, Kind.XMP, Kind.PNG_COLOUR);

    static JlicFile read(Fields fields) throws JlicException {
        int flags = fields.uint8();
        return new VersionOneReader(fields, flags, fields.layout(flags)).file();
    }

    private JlicFile file() throws JlicException {
        if (has(has(LEARNED) ? REDUCED : CORRECTED)) {
            throw Fields.damaged("its flags are impossible");
        }
        List<MetadataBlock> metadata = has(METADATA) ? metadata() : List.of();
        Content content = has(LEARNED)
                ? learned()
                : has(REDUCED)
                        ? new Content.Reduced(fields.quality(), exactLayer())
                        : new Content.Lossless(exactLayer());
        return new JlicFile(1, layout, metadata, content);
    }

    private List<MetadataBlock> metadata() throws JlicException {
        int kinds = fields.number(1, (1 << KINDS.size()) - 1, "the list of metadata");
        List<MetadataBlock> blocks = new ArrayList<>();
        for (Kind kind : KINDS) {
            if ((kinds >> kind.number() & 1) != 0) {
                int length = fields.number(1, MetadataBlock.MAX_LENGTH, "the length of metadata");
                blocks.add(new MetadataBlock(
                        kind, length, fields.take(fields.number(1, length, "the length of metadata"))));
            }
        }
        return blocks;
    }

    private Content learned() throws JlicException {
        int modelId = fields.int32();
        int quality = fields.uint16();
        if (quality > Content.MAX_QUALITY && quality != FIXED_RATE) {
            throw Fields.damaged("the quality is impossible");
        }
        TileGrid grid = new TileGrid(layout.width(), layout.height(), TILE_SIDE);
        var latents = new Content.Latents(
                modelId,
                Tune.PSNR,
                quality == FIXED_RATE ? Content.Learned.FIXED_RATE : quality,
                grid,
                fields.chunks(grid.count(), SHORTEST_STREAM));
        Optional<Correction> correction = Optional.empty();
        if (has(CORRECTED)) {
            int step = fields.number(1, layout.maxSample(), "the step of the correction");
            correction = Optional.of(new Correction(step, layer(Layer.SMALL_TILE, 0)));
        }
        Optional<Layer> alpha = layout.alpha() ? Optional.of(exactLayer()) : Optional.empty();
        return new Content.Learned(latents, SampleMapping.plain(layout), Optional.empty(), correction, alpha);
    }

    private Layer exactLayer() throws JlicException {
        return layer(has(LARGE_TILES) ? Layer.LARGE_TILE : Layer.SMALL_TILE, SHORTEST_STREAM);
    }

    private Layer layer(int tileSize, int shortest) throws JlicException {
        return new Layer(
                tileSize,
                fields.chunks(
                        Layer.tiles(layout.width(), layout.height(), tileSize).size(), shortest));
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }
}
