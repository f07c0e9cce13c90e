package io.github.jlic.codec;

import io.github.jlic.codec.format.SampleMapping;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.quality.Ssimulacra2;
import io.github.jlic.parallel.Workers;

/** A measure that a target puts a floor under, and how a typical photograph behaves in it: where searches start. */
sealed interface Gauge {
    /** The least value that will do. */
    double least();

    /** The most that is not wasteful. */
    double most();

    /** Of a decoded picture. */
    double of(Picture original, Picture decoded);

    /** A value on a scale that rises about evenly with the quality. */
    double straightened(double value);

    /** The straightened value at the default quality. */
    double typical();

    /** Its rise per hundredth of quality. */
    double slope();

    /** PSNR over the colour channels, with {@code peak} as the range of the samples. */
    record Psnr(double decibels, double peak) implements Gauge {
        /** Keeps the target met on a CPU that rounds a few pixels the other way. */
        private static final double MARGIN = 0.002;

        @Override
        public double least() {
            return decibels + MARGIN;
        }

        @Override
        public double most() {
            return decibels + 0.1 - MARGIN;
        }

        @Override
        public double of(Picture original, Picture decoded) {
            return 10 * Math.log10(worstError(original.layout()) / SquaredError.between(original, decoded));
        }

        /** The sum of squares at 0 dB. */
        double worstError(PictureLayout layout) {
            return peak * peak * layout.pixels() * layout.colourChannels();
        }

        @Override
        public double straightened(double value) {
            return value;
        }

        @Override
        public double typical() {
            return 37;
        }

        @Override
        public double slope() {
            return 0.0016;
        }
    }

    /** SSIMULACRA2 of the colours as a model sees them. A picture too small to have a score counts as 0. */
    record Score(double score, SampleMapping mapping, Workers workers) implements Gauge {
        private static final double MARGIN = 0.02;

        @Override
        public double least() {
            return score + MARGIN;
        }

        @Override
        public double most() {
            return score + 1 - MARGIN;
        }

        @Override
        public double of(Picture original, Picture decoded) {
            return Ssimulacra2.score(seen(original, original), seen(decoded, original), workers)
                    .orElse(0);
        }

        /** With the alpha of the original, which is coded exactly. */
        private Picture seen(Picture picture, Picture original) {
            PictureLayout layout = original.layout();
            if (mapping.isPlain(layout) && picture.layout().equals(layout)) {
                return picture;
            }
            Picture seen = Picture.blank(layout);
            int[] row = new int[layout.width()];
            for (int y = 0; y < layout.height(); y++) {
                for (int channel = 0; channel < layout.channels(); channel++) {
                    boolean colour = channel < layout.colourChannels();
                    (colour ? picture : original).readChannel(channel, 0, y, row.length, 1, row);
                    for (int x = 0; colour && x < row.length; x++) {
                        row[x] = Math.clamp(
                                Math.round(mapping.toLevel(row[x]) * layout.maxSample() / 255), 0, layout.maxSample());
                    }
                    seen.writeChannel(channel, 0, y, row.length, 1, row);
                }
            }
            return seen;
        }

        @Override
        public double straightened(double value) {
            return -Math.log(Math.max(100 - value, 1e-3));
        }

        @Override
        public double typical() {
            return straightened(79);
        }

        @Override
        public double slope() {
            return 0.00021;
        }
    }
}
