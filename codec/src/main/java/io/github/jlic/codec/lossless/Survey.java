package io.github.jlic.codec.lossless;

/** Quick looks at pixels that tell the encoder which ways of coding them are worth a try. */
final class Survey {
    private static final int TABLE_BITS = 14;

    private final int[] seen = new int[1 << TABLE_BITS];
    private long pixels;
    private long repeats;

    /** Takes in every {@code rowStep}th row of a tile. */
    void add(Tile tile, int rowStep) {
        for (int y = 0; y < tile.height; y += rowStep) {
            long run = 0;
            for (int i = 1 + y * tile.width; i <= (y + 1) * tile.width; i++) {
                // Older pixels are shifted out of the hash: it spans four of colour, or eight of a single channel.
                run = (run << (tile.channels < 3 ? 8 : 16)) + ((tile.pixels[i] * RepeatModel.MIX) >>> 16);
                long hash = run * RepeatModel.MIX;
                int slot = (int) (hash >>> (Long.SIZE - TABLE_BITS));
                repeats += seen[slot] == (int) (hash >>> 16) ? 1 : 0;
                seen[slot] = (int) (hash >>> 16);
            }
            pixels += tile.width;
        }
    }

    /** The share of pixels that end a short run that was seen before. It is near 0 for photographs. */
    double repeatShare() {
        return (double) repeats / pixels;
    }

    /** How many colours a tile has, counting no further than one past a full palette. */
    static int colours(Tile tile) {
        ColourIndex colours = new ColourIndex();
        for (int i = 1; i < tile.pixels.length; i++) {
            if ((i == 1 || tile.pixels[i] != tile.pixels[i - 1]) && colours.add(tile.pixels[i]) == ColourIndex.ABSENT) {
                return ColourIndex.CAPACITY + 1;
            }
        }
        return colours.size();
    }
}
