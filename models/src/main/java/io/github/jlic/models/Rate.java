package io.github.jlic.models;

/** How a model's rate is set. Its network sees {@code (pixel - offset) / divisor}, for pixels from 0 to 255. */
public sealed interface Rate {
    /** What is taken from each pixel. */
    double offset();

    /** What pixels are then divided by, when the quantiser step {@code step} is asked for. */
    double divisor(double step);

    /** One set of weights serves every quality: the step scales the input, and the latent is always quantised alike. */
    record Variable(double offset) implements Rate {
        /** It is trained to lower the bits per pixel plus this times the mean squared error of its scaled pixels. */
        public static final double DISTORTION_WEIGHT = 26;

        /** The middle of the steps that it is trained at. */
        public static final double TYPICAL_STEP = 38;

        @Override
        public double divisor(double step) {
            return step;
        }
    }

    /** The weights were trained for one rate, on pixels from 0 to 1. */
    record Fixed() implements Rate {
        @Override
        public double offset() {
            return 0;
        }

        @Override
        public double divisor(double step) {
            return 255;
        }
    }
}
