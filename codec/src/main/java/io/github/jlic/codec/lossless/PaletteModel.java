package io.github.jlic.codec.lossless;

import io.github.jlic.entropy.CdfTable;

/** Codes a pixel as one of the colours met so far, favouring those that have been seen beside its neighbours' colours. */
final class PaletteModel {
    private static final int NEIGHBOUR_WEIGHT = 16;

    private final long[] pixels;
    private final ColourIndex palette = new ColourIndex(ColourIndex.PALETTE_SIZE);
    private final Flags known = new Flags(1);

    /** By a neighbour's number plus one, then by a colour's number: how often this model has coded the two together. */
    private final int[][] beside = new int[ColourIndex.PALETTE_SIZE + 1][ColourIndex.PALETTE_SIZE];

    private final int[] weights = new int[ColourIndex.PALETTE_SIZE];
    private final int[] sums = new int[ColourIndex.PALETTE_SIZE + 1];

    PaletteModel(Tile tile) {
        pixels = tile.pixels;
    }

    /** Codes whether the pixel at the cursor has a known colour, and if so sets it. */
    boolean code(SymbolCoder coder, Cursor at, RepeatModel repeats) {
        int[] west = beside[palette.indexOf(pixels[at.w]) + 1];
        int[] north = beside[palette.indexOf(pixels[at.n]) + 1];
        int[] northEast = beside[palette.indexOf(pixels[at.ne]) + 1];
        int size = palette.size();
        for (int i = 0; i < size; i++) {
            weights[i] = 1 + NEIGHBOUR_WEIGHT * (west[i] + north[i] + northEast[i]);
        }
        for (int i = 0; i < repeats.refusedCount; i++) {
            int refused = palette.indexOf(repeats.refused[i]);
            if (refused != ColourIndex.ABSENT) {
                weights[refused] = 0;
            }
        }
        for (int i = 0; i < size; i++) {
            sums[i + 1] = sums[i] + weights[i];
        }
        int index = palette.indexOf(pixels[at.here]);
        if (sums[size] == 0 || !known.code(coder, 0, index != ColourIndex.ABSENT)) {
            return false;
        }
        index = bisect(coder, size, index);
        west[index]++;
        north[index]++;
        northEast[index]++;
        pixels[at.here] = palette.colour(index);
        return true;
    }

    /** Takes in a colour that may be new. */
    void add(long colour) {
        palette.add(colour);
    }

    private int bisect(SymbolCoder coder, int size, int index) {
        int low = 0;
        int high = size;
        while (high - low > 1) {
            int middle = (low + high) / 2;
            int upper = sums[high] - sums[middle];
            int all = sums[high] - sums[low];
            if (upper == all
                    || (upper > 0 && coder.flag((int) ((long) upper * CdfTable.TOTAL / all), index >= middle))) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
