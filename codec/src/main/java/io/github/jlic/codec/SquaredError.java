package io.github.jlic.codec;

import io.github.jlic.codec.image.Picture;

/** The measure by which encodings of one picture are compared. */
final class SquaredError {
    private SquaredError() {}

    /** The sum over the colour channels. */
    static double between(Picture original, Picture decoded) {
        double squaredError = 0;
        int[] first = new int[original.width()];
        int[] second = new int[original.width()];
        for (int y = 0; y < original.height(); y++) {
            for (int channel = 0; channel < original.layout().colourChannels(); channel++) {
                original.readChannel(channel, 0, y, first.length, 1, first);
                decoded.readChannel(channel, 0, y, first.length, 1, second);
                long sum = 0;
                for (int x = 0; x < first.length; x++) {
                    long error = (long) first[x] - second[x];
                    sum += error * error;
                }
                squaredError += (double) sum;
            }
        }
        return squaredError;
    }
}
