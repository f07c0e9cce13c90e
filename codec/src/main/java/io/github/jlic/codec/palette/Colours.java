package io.github.jlic.codec.palette;

import io.github.jlic.codec.image.Picture;

/** Colours without alpha as numbers: up to three channels of 16 bits, from the lowest bits up. */
final class Colours {
    static final int CHANNELS = 3;

    private Colours() {}

    static int sample(long colour, int channel) {
        return (char) (colour >>> (Character.SIZE * channel));
    }

    static long placed(long sample, int channel) {
        return sample << (Character.SIZE * channel);
    }

    static long squaredDistance(long a, long b) {
        long sum = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            long difference = (long) sample(a, channel) - sample(b, channel);
            sum += difference * difference;
        }
        return sum;
    }

    static long[] readRow(Picture picture, int y) {
        long[] row = new long[picture.width()];
        int[] samples = new int[row.length];
        for (int channel = 0; channel < picture.layout().colourChannels(); channel++) {
            picture.readChannel(channel, 0, y, row.length, 1, samples);
            for (int x = 0; x < row.length; x++) {
                row[x] |= placed(samples[x], channel);
            }
        }
        return row;
    }

    static void writeRow(Picture picture, int y, long[] row) {
        int[] samples = new int[row.length];
        for (int channel = 0; channel < picture.layout().colourChannels(); channel++) {
            for (int x = 0; x < row.length; x++) {
                samples[x] = sample(row[x], channel);
            }
            picture.writeChannel(channel, 0, y, row.length, 1, samples);
        }
    }
}
