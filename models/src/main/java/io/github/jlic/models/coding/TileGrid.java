package io.github.jlic.models.coding;

import static io.github.jlic.models.Network.STRIDE;

import java.util.ArrayList;
import java.util.List;

/**
 * How a picture's latent is cut into tiles of nearly equal size, each with a stream of its own. It needs no engine.
 *
 * @param side the most latent positions across a tile
 */
public record TileGrid(int width, int height, int side) {
    /** The least and the most that a side can be. The latter bounds a decoder's memory. */
    public static final int MIN_SIDE = 8;

    public static final int MAX_SIDE = 64;
    /** Tiles start on the grid of the hyperprior. */
    private static final int ALIGNMENT = 4;

    private static final int USUAL_SIDE = 40;

    /** Checks the side. */
    public TileGrid {
        if (side < MIN_SIDE || side > MAX_SIDE) {
            throw new IllegalArgumentException("a tile cannot have a side of " + side);
        }
    }

    /** The grid that an encoder takes. */
    public TileGrid(int width, int height) {
        this(width, height, USUAL_SIDE);
    }

    /** How many tiles there are. */
    public int count() {
        return Math.ceilDiv(latent().width(), side) * Math.ceilDiv(latent().height(), side);
    }

    Region picture() {
        return new Region(0, 0, width, height);
    }

    /** All latent positions. There are at least two, so that neither half of a checkerboard is empty. */
    Region latent() {
        int rows = Math.ceilDiv(height, STRIDE);
        return new Region(0, 0, Math.max(Math.ceilDiv(width, STRIDE), rows == 1 ? 2 : 1), rows);
    }

    /** The tiles in latent positions, row by row. */
    List<Region> tiles() {
        int[] columns = cuts(latent().width());
        int[] rows = cuts(latent().height());
        List<Region> tiles = new ArrayList<>();
        for (int r = 1; r < rows.length; r++) {
            for (int c = 1; c < columns.length; c++) {
                tiles.add(new Region(columns[c - 1], rows[r - 1], columns[c] - columns[c - 1], rows[r] - rows[r - 1]));
            }
        }
        return tiles;
    }

    /** The pixels of some latent positions, without the padding. */
    Region pixels(Region positions) {
        return positions.scaled(STRIDE).intersection(picture());
    }

    /** What the transforms of a tile work on: it and {@code halo} positions around it, which hide the seams. */
    Region withHalo(Region tile, int halo) {
        return tile.grown(halo).intersection(latent());
    }

    private int[] cuts(int length) {
        int count = Math.ceilDiv(length, side);
        long cells = Math.ceilDiv(length, ALIGNMENT);
        int[] cuts = new int[count + 1];
        for (int i = 1; i <= count; i++) {
            cuts[i] = Math.min(length, (int) (cells * i / count) * ALIGNMENT);
        }
        return cuts;
    }
}
