package io.github.jlic.codec.lossless;

/** Codes a pixel as its differences from a prediction, with tables chosen by how large nearby differences were. */
final class ResidualModel {
    private static final int ONE = 1 << Tables.FRACTION_BITS;
    private static final int ACTIVITY_LEVELS = 48;
    private static final int PREVIOUS_LEVELS = 12;

    /** Means are kept in 1/1024 of a sample, errors come in 1/8, and tables go by 1/64. */
    private static final int MEAN_FROM_ERROR = 7;

    private static final int MEAN_TO_SCALE = 4;

    private final long[] pixels;
    private final int width;
    private final int channels;
    private final int maxSample;
    private final Predictor predictor;

    /** By channel, then by pixel: how far off the prediction was. Zero for pixels that were not predicted. */
    private final int[][] errors;

    /** By context: the mean error. */
    private final RunningMeans means;

    ResidualModel(Tile tile, int maxSample, Predictor predictor) {
        this.pixels = tile.pixels;
        this.width = tile.width;
        this.channels = tile.channels;
        this.maxSample = maxSample;
        this.predictor = predictor;
        errors = new int[channels][pixels.length];
        means = new RunningMeans(channels * ACTIVITY_LEVELS * PREVIOUS_LEVELS);
    }

    void codeRow(SymbolCoder coder, int y) {
        Cursor at = new Cursor(width);
        for (int x = 0; x < width; x++) {
            at.moveTo(x, y);
            code(coder, at);
        }
    }

    /** Codes the pixel at the cursor, and sets it. */
    void code(SymbolCoder coder, Cursor at) {
        long pixel = pixels[at.here];
        long result = 0;
        int previous = 0;
        for (int channel = 0; channel < channels; channel++) {
            predictor.look(pixels, at, channel);
            int prediction = Math.max(0, Math.min(maxSample * ONE, predictor.predict(channel)));

            int[] e = errors[channel];
            int activity = 2 * (e[at.w] + e[at.n]) + e[at.nw] + e[at.ne] + e[at.ww] + e[at.nn];
            if (channel == 0) {
                previous = channels > 1 ? errors[1][at.w] + errors[1][at.n] : 0;
            }
            int context = (channel * ACTIVITY_LEVELS + (Tables.bucket(activity >> 1) >> 1)) * PREVIOUS_LEVELS
                    + Math.min(PREVIOUS_LEVELS - 1, 32 - Integer.numberOfLeadingZeros(previous >> 2));
            int mean = means.get(context, (activity + previous + 4 * ONE) << (MEAN_FROM_ERROR - 3));

            int sample = codeSample(coder, prediction, mean >> MEAN_TO_SCALE, Tile.sample(pixel, channel));

            int error = Math.abs(sample * ONE - prediction);
            means.add(context, error << MEAN_FROM_ERROR);
            e[at.here] = error;
            previous = error;
            predictor.learn(channel, sample);
            result |= (long) sample << (Tile.CHANNEL_BITS * channel);
        }
        pixels[at.here] = result;
    }

    private int codeSample(SymbolCoder coder, int prediction, int scale, int sample) {
        int nearest = (prediction + ONE / 2) >> Tables.FRACTION_BITS;
        int phase = prediction - nearest * ONE;
        // Mirroring halves the tables: the prediction always lies at or above symbol 0.
        int sign = (phase >> 31) | 1;
        int residual = (sample - nearest) * sign;
        long coded = coder.residual(scale, phase * sign, residual);
        return SymbolCoder.within(nearest + coded * sign, maxSample);
    }
}
