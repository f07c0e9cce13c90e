package io.github.jlic.bench.codecs;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import java.util.Arrays;
import java.util.Random;

/** A small picture for trying a codec out. Like a photograph, it has less contrast the finer the detail. */
final class TrialPicture {
    private static final int SIDE = 128;
    private static final int WAVES = 96;

    private TrialPicture() {}

    static Picture make() {
        var random = new Random(0);
        double[] light = new double[3 * SIDE * SIDE];
        for (int wave = 0; wave < WAVES; wave++) {
            double frequency = 0.04 * Math.pow(64, (double) wave / WAVES);
            double angle = random.nextDouble(Math.PI);
            double across = frequency * Math.cos(angle);
            double down = frequency * Math.sin(angle);
            double phase = random.nextDouble(2 * Math.PI);
            double[] tint = random.doubles(3, 1.2, 2).toArray();
            for (int y = 0, i = 0; y < SIDE; y++) {
                for (int x = 0; x < SIDE; x++) {
                    double value = Math.sin(across * x + down * y + phase) / Math.sqrt(frequency);
                    for (double share : tint) {
                        light[i++] += share * value;
                    }
                }
            }
        }
        int[] samples = Arrays.stream(light)
                .mapToInt(value -> Math.clamp(Math.round(128 + value), 0, 255))
                .toArray();
        Picture picture = Picture.blank(PictureLayout.rgb(SIDE, SIDE));
        picture.write(0, 0, SIDE, SIDE, samples);
        return picture;
    }
}
