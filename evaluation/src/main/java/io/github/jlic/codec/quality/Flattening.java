package io.github.jlic.codec.quality;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;

/** Pictures as the metrics see them: RGB from 0 to 255, grey repeated, over white where they are transparent. */
public final class Flattening {
    private Flattening() {}

    /** The same rounded to opaque 8-bit RGB without metadata, which every codec can take. */
    public static Picture toRgb8(Picture picture) {
        Picture flat = Picture.blank(PictureLayout.rgb(picture.width(), picture.height()));
        int[] rounded = new int[3 * picture.width()];
        for (int y = 0; y < picture.height(); y++) {
            float[] rgb = row(picture, y);
            for (int i = 0; i < rgb.length; i++) {
                rounded[i] = Math.round(rgb[i]);
            }
            flat.write(0, y, picture.width(), 1, rounded);
        }
        return flat;
    }

    static float[] row(Picture picture, int y) {
        PictureLayout layout = picture.layout();
        float[] rgb = picture.readRgb(0, y, layout.width(), 1);
        if (layout.alpha()) {
            int[] alpha = new int[layout.width()];
            picture.readChannel(layout.colourChannels(), 0, y, layout.width(), 1, alpha);
            for (int i = 0; i < rgb.length; i++) {
                float opacity = (float) alpha[i / 3] / layout.maxSample();
                rgb[i] = opacity * rgb[i] + (1 - opacity) * 255;
            }
        }
        return rgb;
    }
}
