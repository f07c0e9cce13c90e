package io.github.jlic.codec.palette;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import java.util.Arrays;

/** Rounds the colour samples of a picture to evenly spaced levels: the last rungs on the way to lossless coding. */
public final class Posteriser {
    private Posteriser() {}

    /** A copy whose levels lie {@code step} samples apart on average. Black and white stay as they are. */
    public static Picture apply(Picture picture, double step) {
        PictureLayout layout = picture.layout();
        int max = layout.maxSample();
        double spacing = max / Math.max(1, Math.rint(max / step));
        int[] levels = new int[max + 1];
        Arrays.setAll(levels, sample -> (int) Math.round(Math.round(sample / spacing) * spacing));
        Picture copy = picture.copy();
        int[] row = new int[layout.width()];
        for (int y = 0; y < layout.height(); y++) {
            for (int channel = 0; channel < layout.colourChannels(); channel++) {
                picture.readChannel(channel, 0, y, row.length, 1, row);
                for (int x = 0; x < row.length; x++) {
                    row[x] = levels[row[x]];
                }
                copy.writeChannel(channel, 0, y, row.length, 1, row);
            }
        }
        return copy;
    }
}
