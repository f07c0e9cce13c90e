package io.github.jlic.codec.lossless;

/**
 * A quick look at pixels that tells the encoder which ways of coding them are worth a try.
 *
 * @param colours how many there are, counted no further than one past a full palette
 * @param repeats the share of pixels that end a short run that was seen before; near 0 for photographs
 */
record Survey(int channels, int colours, double repeats) {
    /** So few colours make a palette the best choice, whatever the picture shows. */
    static final int HANDFUL = 32;

    private static final int TABLE_BITS = 14;

    /** Counts the colours of all rows, and the repeats of every {@code rowStep}th. */
    static Survey of(Tile tile, int rowStep) {
        return new Survey(tile.channels, countColours(tile), repeatShare(tile, rowStep));
    }

    boolean graphic() {
        return repeats > 0.5;
    }

    boolean fitsPalette() {
        return colours <= ColourIndex.PALETTE_SIZE;
    }

    /** Every grey photograph fits a palette, and gains nothing from one. */
    boolean suitsPalette() {
        return fitsPalette() && (channels > 1 || colours <= HANDFUL || graphic());
    }

    private static int countColours(Tile tile) {
        ColourIndex colours = new ColourIndex(ColourIndex.PALETTE_SIZE);
        for (int i = 1; i < tile.pixels.length; i++) {
            if ((i == 1 || tile.pixels[i] != tile.pixels[i - 1]) && colours.add(tile.pixels[i]) == ColourIndex.ABSENT) {
                return ColourIndex.PALETTE_SIZE + 1;
            }
        }
        return colours.size();
    }

    private static double repeatShare(Tile tile, int rowStep) {
        int[] seen = new int[1 << TABLE_BITS];
        int pixels = 0;
        int repeats = 0;
        for (int y = 0; y < tile.height; y += rowStep) {
            long run = 0;
            for (int i = 1 + y * tile.width; i <= (y + 1) * tile.width; i++) {
                // Older pixels are shifted out of the hash: it spans four of colour, or eight of grey.
                run = (run << (tile.channels < 3 ? 8 : 16)) + ((tile.pixels[i] * RepeatModel.MIX) >>> 16);
                long hash = run * RepeatModel.MIX;
                int slot = (int) (hash >>> (Long.SIZE - TABLE_BITS));
                repeats += seen[slot] == (int) (hash >>> 16) ? 1 : 0;
                seen[slot] = (int) (hash >>> 16);
            }
            pixels += tile.width;
        }
        return (double) repeats / pixels;
    }
}
