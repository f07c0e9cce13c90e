package io.github.jlic.codec.lossless;

import io.github.jlic.models.coding.Region;
import io.github.jlic.parallel.Workers;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Channels of a picture, coded exactly in square tiles.
 *
 * @param tileSize {@link #SMALL_TILE} or {@link #LARGE_TILE}
 * @param streams one for each of {@link #tiles}
 */
public record Layer(int tileSize, List<ByteBuffer> streams) {
    /** Enough for the predictor to settle, and small enough to keep all cores busy on one photograph. */
    public static final int SMALL_TILE = 256;

    /** For graphics, whose repeats can be found only within a tile. */
    public static final int LARGE_TILE = 1024;

    /** The tiles of a picture, row by row. Those at the right and the bottom are cut off. */
    public static List<Region> tiles(int width, int height, int tileSize) {
        List<Region> tiles = new ArrayList<>();
        for (int y = 0; y < height; y += tileSize) {
            for (int x = 0; x < width; x += tileSize) {
                tiles.add(new Region(x, y, Math.min(tileSize, width - x), Math.min(tileSize, height - y)));
            }
        }
        return tiles;
    }

    /** Hands out, in parallel, each tile that overlaps {@code wanted}, with its stream. */
    public void forEachTile(
            int width, int height, Region wanted, Workers workers, BiConsumer<Region, ByteBuffer> work) {
        List<Region> tiles = tiles(width, height, tileSize);
        List<Integer> needed = new ArrayList<>();
        for (int i = 0; i < tiles.size(); i++) {
            if (tiles.get(i).overlaps(wanted)) {
                needed.add(i);
            }
        }
        workers.forEach(needed, i -> work.accept(tiles.get(i), streams.get(i)));
    }
}
