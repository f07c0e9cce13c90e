package io.github.jlic.codec.prepare;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import java.util.Arrays;

/** The colour of fully transparent pixels. Nobody sees it, and it may hold what its owner meant to erase. */
public final class HiddenColour {
    /** The visible colour at a smaller scale: for each position, its channels and then how much of it is known. */
    private static final class Level {
        final int width;
        final int height;
        final int colours;
        final float[] values;

        Level(int largerWidth, int largerHeight, int colours) {
            width = Math.ceilDiv(largerWidth, 2);
            height = Math.ceilDiv(largerHeight, 2);
            this.colours = colours;
            values = new float[width * height * (colours + 1)];
        }

        int at(int x, int y) {
            return (y * width + x) * (colours + 1);
        }

        /** Makes means of the sums, and fills in from the smaller levels where nothing is known. */
        void fill() {
            Level smaller = new Level(width, height, colours);
            for (int i = 0; i < values.length; i++) {
                int position = i / (colours + 1);
                smaller.values[smaller.at(position % width / 2, position / width / 2) + i % (colours + 1)] += values[i];
            }
            boolean last = width * height == 1;
            if (!last) {
                smaller.fill();
            }
            for (int position = 0; position < width * height; position++) {
                int at = position * (colours + 1);
                float known = values[at + colours];
                for (int c = 0; c < colours; c++) {
                    values[at + c] = known > 0
                            ? values[at + c] / known
                            : smaller.enlarged(position % width, position / width, c);
                }
            }
        }

        /** A channel at a position of the level above, interpolated. */
        float enlarged(int largerX, int largerY, int channel) {
            int x = largerX / 2;
            int y = largerY / 2;
            int nextX = Math.clamp(x + 2L * (largerX % 2) - 1, 0, width - 1);
            int nextY = Math.clamp(y + 2L * (largerY % 2) - 1, 0, height - 1);
            return (9 * values[at(x, y) + channel]
                            + 3 * (values[at(nextX, y) + channel] + values[at(x, nextY) + channel])
                            + values[at(nextX, nextY) + channel])
                    / 16;
        }
    }

    private HiddenColour() {}

    /** How many colours the hidden pixels have, up to two. */
    public static int count(Picture picture) {
        PictureLayout layout = picture.layout();
        int channels = layout.channels();
        int[] first = {};
        int[] row = new int[layout.width() * channels];
        for (int y = 0; layout.alpha() && y < layout.height(); y++) {
            picture.read(0, y, layout.width(), 1, row);
            for (int at = 0; at < row.length; at += channels) {
                if (row[at + channels - 1] != 0) {
                    continue;
                }
                if (first.length == 0) {
                    first = Arrays.copyOfRange(row, at, at + channels);
                } else if (!Arrays.equals(first, 0, channels, row, at, at + channels)) {
                    return 2;
                }
            }
        }
        return first.length == 0 ? 0 : 1;
    }

    /** A copy whose hidden pixels are black, which costs an exact coder least. */
    public static Picture cleared(Picture picture) {
        return painted(picture, (_, _, _) -> 0);
    }

    /** A copy whose hidden pixels go on smoothly from the visible ones, which costs a model least. */
    public static Picture smoothed(Picture picture) {
        int colours = picture.layout().colourChannels();
        Level half = new Level(picture.width(), picture.height(), colours);
        int[] row = new int[picture.width() * (colours + 1)];
        for (int y = 0; y < picture.height(); y++) {
            picture.read(0, y, picture.width(), 1, row);
            for (int x = 0, from = 0; from < row.length; x++, from += colours + 1) {
                for (int c = 0; c <= colours && row[from + colours] != 0; c++) {
                    half.values[half.at(x / 2, y / 2) + c] += c < colours ? row[from + c] : 1;
                }
            }
        }
        half.fill();
        return painted(picture, half::enlarged);
    }

    private interface Paint {
        float at(int x, int y, int channel);
    }

    private static Picture painted(Picture picture, Paint paint) {
        int colours = picture.layout().colourChannels();
        Picture copy = Picture.blank(picture.layout()).withMetadata(picture.metadata());
        int[] row = new int[picture.width() * (colours + 1)];
        for (int y = 0; y < picture.height(); y++) {
            picture.read(0, y, picture.width(), 1, row);
            for (int x = 0, at = 0; at < row.length; x++, at += colours + 1) {
                for (int c = 0; c < colours && row[at + colours] == 0; c++) {
                    row[at + c] = Math.min(
                            Math.round(paint.at(x, y, c)), picture.layout().maxSample());
                }
            }
            copy.write(0, y, picture.width(), 1, row);
        }
        return copy;
    }
}
