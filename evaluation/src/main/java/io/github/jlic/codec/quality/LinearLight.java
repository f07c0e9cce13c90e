package io.github.jlic.codec.quality;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;

/** Reads rows of a picture, taken for sRGB and laid over a grey, as planes of linear red, green and blue. */
final class LinearLight {
    private static final int WHITE = 0xFFFF;
    private static final float[] OF_SAMPLE = table();

    private final Picture picture;
    private final float background;
    private final int[] samples;
    private final int[] alpha;
    private final float[][] rgb;

    /** The background is a level of sRGB from 0 to 1. */
    LinearLight(Picture picture, float background) {
        this.picture = picture;
        this.background = background;
        samples = new int[picture.width()];
        alpha = new int[picture.layout().alpha() ? picture.width() : 0];
        rgb = new float[3][picture.width()];
    }

    /** The next call overwrites the result. */
    float[][] row(int y) {
        PictureLayout layout = picture.layout();
        if (layout.alpha()) {
            picture.readChannel(layout.colourChannels(), 0, y, layout.width(), 1, alpha);
        }
        int to16Bits = WHITE / layout.maxSample();
        for (int c = 0; c < 3; c++) {
            picture.readChannel(layout.grey() ? 0 : c, 0, y, layout.width(), 1, samples);
            if (layout.alpha()) {
                blend(to16Bits, rgb[c]);
            } else {
                look(samples, to16Bits, rgb[c]);
            }
        }
        return rgb;
    }

    private static void look(int[] samples, int to16Bits, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = OF_SAMPLE[samples[i] * to16Bits];
        }
    }

    private void blend(int to16Bits, float[] out) {
        for (int i = 0; i < out.length; i++) {
            float opacity = alpha[i] * to16Bits / (float) WHITE;
            out[i] = OF_SAMPLE[Math.round(opacity * samples[i] * to16Bits + (1 - opacity) * background * WHITE)];
        }
    }

    private static float[] table() {
        float[] table = new float[WHITE + 1];
        for (int sample = 0; sample <= WHITE; sample++) {
            double level = (double) sample / WHITE;
            table[sample] = (float) (level <= 0.04045 ? level / 12.92 : Math.pow((level + 0.055) / 1.055, 2.4));
        }
        return table;
    }
}
