package io.github.jlic.codec;

/** What an encoder aims for. Each kind checks its range, and throws {@link IllegalArgumentException}. */
public sealed interface Target {
    /** Quality 60, or the one rate of a fixed-rate model. */
    record Default() implements Target {
        /** The quality of a variable-rate model when none is given. */
        public static final int QUALITY = 60;
    }

    /** A quality from 0 to 100, kept to two decimals. 100, and only 100, is lossless. */
    record Quality(double value) implements Target {
        /** Checks the range. */
        public Quality {
            if (!(value >= 0 && value <= 100)) {
                throw new IllegalArgumentException("the quality must be from 0 to 100, not " + value);
            }
        }
    }

    /** A file of at most so many bytes, and within 2% of that unless a smaller file is better. */
    record Size(long bytes) implements Target {
        /** Checks the range. */
        public Size {
            requirePositive("the size", (double) bytes);
        }
    }

    /** As {@link Size}, in bits of the whole file per pixel. */
    record BitsPerPixel(double value) implements Target {
        /** Checks the range. */
        public BitsPerPixel {
            requirePositive("the bits per pixel", value);
        }
    }

    /** At least this PSNR over the colour channels, and at most 0.1 dB more unless a better file is smaller. */
    record Psnr(double decibels) implements Target {
        /** Checks the range. */
        public Psnr {
            requirePositive("the PSNR", decibels);
        }
    }

    /** An SSIMULACRA2 score of at least this, and at most 1 more unless a better file is smaller. 90 looks lossless. */
    record Score(double value) implements Target {
        /** Checks the range. */
        public Score {
            if (!(value >= 0 && value <= 100)) {
                throw new IllegalArgumentException("the score must be from 0 to 100, not " + value);
            }
        }
    }

    private static void requirePositive(String what, double value) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw new IllegalArgumentException(what + " must be a positive number");
        }
    }
}
