package io.github.jlic.codec.palette;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.lossless.ColourIndex;
import java.util.Optional;

/** The colours of a picture, with how much each one's error would show and what telling it apart would cost. */
final class Histogram {
    /** A picture with more is a photograph, as is one with a colour for every fourth pixel. */
    private static final int MAX_COLOURS = 1 << 16;

    /** A pixel further than this from its left or upper neighbour, in 8-bit levels, is on an edge. */
    private static final int EDGE_LEVELS = 8;

    /** An edge hides errors that would be bands in a gradient, or a wrong shade in a flat area. */
    private static final double SMOOTH_WEIGHT = 8;

    /** Once its colours are merged, a gradient is mostly runs. */
    private static final double GRADIENT_COST = 0.1;

    private static final int SOLID_PIXELS = 16;

    private final ColourIndex index;
    private final int[] pixels;
    private final int[] edgePixels;
    private final int[] gradientPixels;

    private Histogram(int capacity) {
        index = new ColourIndex(capacity);
        pixels = new int[capacity];
        edgePixels = new int[capacity];
        gradientPixels = new int[capacity];
    }

    /** Counts the colours, unless there are too many. */
    static Optional<Histogram> of(Picture picture) {
        Histogram histogram =
                new Histogram((int) Math.min(MAX_COLOURS, picture.layout().pixels() / 4 + 1));
        long reach = (long) EDGE_LEVELS * picture.layout().maxSample() / 255;
        long edge = reach * reach * picture.layout().colourChannels();
        long[] above = Colours.readRow(picture, 0);
        for (int y = 0; y < picture.height(); y++) {
            long[] row = Colours.readRow(picture, y);
            if (!histogram.count(row, above, edge)) {
                return Optional.empty();
            }
            above = row;
        }
        return Optional.of(histogram);
    }

    private boolean count(long[] row, long[] above, long edge) {
        int number = index.add(row[0]);
        for (int x = 0; x < row.length; x++) {
            long left = row[Math.max(0, x - 1)];
            number = row[x] == left ? number : index.add(row[x]);
            if (number == ColourIndex.ABSENT) {
                return false;
            }
            pixels[number]++;
            if (row[x] != left && row[x] != above[x]) {
                long step = Math.max(Colours.squaredDistance(row[x], left), Colours.squaredDistance(row[x], above[x]));
                (step > edge ? edgePixels : gradientPixels)[number]++;
            }
        }
        return true;
    }

    int size() {
        return index.size();
    }

    int numberOf(long colour) {
        return index.indexOf(colour);
    }

    long colour(int number) {
        return index.colour(number);
    }

    int pixels(int number) {
        return pixels[number];
    }

    /** Whether a colour is an ink or a paper, rather than a blend at their edges. */
    boolean isSolid(int number) {
        return pixels[number] - edgePixels[number] >= SOLID_PIXELS;
    }

    /** What a unit of squared error in this colour counts. */
    double weight(int number) {
        return edgePixels[number] + SMOOTH_WEIGHT * (pixels[number] - edgePixels[number]);
    }

    /** About how many times the coder has to name this colour rather than repeat a neighbour. */
    double mentions(int number) {
        return edgePixels[number] + GRADIENT_COST * gradientPixels[number];
    }
}
