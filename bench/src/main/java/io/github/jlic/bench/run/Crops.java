package io.github.jlic.bench.run;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.codec.quality.Flattening;
import java.awt.Rectangle;
import java.io.IOException;
import java.nio.file.Path;

/** The parts of pictures that the page shows. */
final class Crops {
    private static final int WIDTH = 256;
    private static final int HEIGHT = 144;
    private static final int STEPS = 2;

    private Crops() {}

    /** A window near the middle, where the subject usually is, with much detail in it. */
    static Rectangle window(Picture picture) {
        int width = Math.min(WIDTH, picture.width());
        int height = Math.min(HEIGHT, picture.height());
        var best = new Rectangle(width, height);
        double bestScore = -1;
        for (int row = -STEPS; row <= STEPS; row++) {
            for (int column = -STEPS; column <= STEPS; column++) {
                int x = (picture.width() - width) * (column + STEPS + 1) / (2 * STEPS + 2);
                int y = (picture.height() - height) * (row + STEPS + 1) / (2 * STEPS + 2);
                double score = detail(picture.read(x, y, width, height)) / (STEPS + Math.hypot(row, column));
                if (score > bestScore) {
                    bestScore = score;
                    best = new Rectangle(x, y, width, height);
                }
            }
        }
        return best;
    }

    /** Saves the bare samples that the metrics saw: a decoder's colour tags would make a browser show others. */
    static void save(Picture picture, Rectangle window, Path file) throws IOException {
        Pictures.write(Flattening.toRgb8(picture.crop(window.x, window.y, window.width, window.height)), file);
    }

    private static long detail(int[] rgb) {
        long total = 0;
        for (int i = 3; i < rgb.length; i++) {
            total += Math.abs(rgb[i] - rgb[i - 3]);
        }
        return total;
    }
}
