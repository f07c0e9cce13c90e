package io.github.jlic.codec.correction;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.codec.lossless.Tile;
import io.github.jlic.codec.lossless.TileCoder;
import io.github.jlic.models.coding.Region;
import io.github.jlic.parallel.Workers;
import java.util.function.BiConsumer;

/**
 * What to add to the colour samples of the learned layer, as an exact picture of its own: reading it does not depend on
 * the network's pixels.
 *
 * @param step what one unit of the layer is worth, in samples
 * @param layer 8-bit samples, each {@link #ZERO} plus the steps to add. An empty stream is a tile that adds nothing
 */
public record Correction(int step, Layer layer) {
    static final int ZERO = 128;
    static final int DEPTH = 8;

    /** Corrects {@code target}, which holds the region {@code wanted} of a picture with this layout. */
    public void apply(PictureLayout layout, Region wanted, Picture target, Workers workers) {
        forEachTile(layout, wanted, workers, (region, tile) -> {
            Region part = region.intersection(wanted);
            int[] steps = new int[part.width()];
            int[] row = new int[part.width()];
            for (int y = part.y(); y < part.bottom(); y++) {
                for (int channel = 0; channel < layout.colourChannels(); channel++) {
                    tile.getRow(channel, part.x() - region.x(), y - region.y(), steps);
                    target.readChannel(channel, part.x() - wanted.x(), y - wanted.y(), row.length, 1, row);
                    for (int i = 0; i < row.length; i++) {
                        row[i] = Math.max(0, Math.min(layout.maxSample(), row[i] + (steps[i] - ZERO) * step));
                    }
                    target.writeChannel(channel, part.x() - wanted.x(), y - wanted.y(), row.length, 1, row);
                }
            }
        });
    }

    /** Decodes, in parallel, the tiles that overlap {@code wanted} and add something. */
    void forEachTile(PictureLayout layout, Region wanted, Workers workers, BiConsumer<Region, Tile> work) {
        layer.forEachTile(layout.width(), layout.height(), wanted, workers, (region, stream) -> {
            if (stream.hasRemaining()) {
                work.accept(
                        region,
                        TileCoder.decode(stream, region.width(), region.height(), layout.colourChannels(), DEPTH));
            }
        });
    }
}
