package io.github.jlic.codec.lossless;

/**
 * Predicts a sample as the median predictor of LOCO-I plus a weighted sum of features. Each channel of a pixel yields
 * seven: its six neighbours and then the sample itself, all less the median. A channel uses the features before its own
 * last, so later channels learn from how the earlier ones turned out.
 */
final class Predictor {
    static final int FEATURES_PER_CHANNEL = 7;
    static final int WEIGHT_BITS = 7;

    /** Keeps the sum of 27 products with 17-bit features, and the median, within an int. */
    static final int MAX_WEIGHT = 511;

    private static final int WEIGHT_SCALE = 1024;

    final int[] features;

    /** By channel, then by feature. */
    final int[][] weights;

    private int median;

    /** Starts with weights that carry green's error over to red and blue, and nothing else. */
    Predictor(int channels) {
        features = new int[channels * FEATURES_PER_CHANNEL];
        weights = new int[channels][features.length];
        for (int channel = 1; channels >= 3 && channel < 3; channel++) {
            weights[channel][ownFeature(0)] = 1 << WEIGHT_BITS;
        }
    }

    /** The index of the feature that holds a channel's sample, which is also how many features predict it. */
    static int ownFeature(int channel) {
        return FEATURES_PER_CHANNEL * (channel + 1) - 1;
    }

    /** Writes or reads the weights. */
    void codeWeights(SymbolCoder coder) {
        for (int channel = 0; channel < weights.length; channel++) {
            for (int i = 0; i < ownFeature(channel); i++) {
                long weight = coder.symbol(Tables.residual(WEIGHT_SCALE, 0), weights[channel][i]);
                weights[channel][i] = SymbolCoder.within(weight + MAX_WEIGHT, 2 * MAX_WEIGHT) - MAX_WEIGHT;
            }
        }
    }

    /** Takes in a channel's neighbours. */
    void look(long[] pixels, Cursor at, int channel) {
        int w = Tile.sample(pixels[at.w], channel);
        int n = Tile.sample(pixels[at.n], channel);
        int nw = Tile.sample(pixels[at.nw], channel);
        int median = Math.max(Math.min(w, n), Math.min(Math.max(w, n), w + n - nw));
        int first = FEATURES_PER_CHANNEL * channel;
        features[first] = w - median;
        features[first + 1] = n - median;
        features[first + 2] = nw - median;
        features[first + 3] = Tile.sample(pixels[at.ne], channel) - median;
        features[first + 4] = Tile.sample(pixels[at.ww], channel) - median;
        features[first + 5] = Tile.sample(pixels[at.nn], channel) - median;
        this.median = median;
    }

    /** The prediction, in eighths, for the channel last looked at. */
    int predict(int channel) {
        int[] weights = this.weights[channel];
        // Unrolled, as a loop of so few turns costs more than its work. The weight of a channel's own sample is zero.
        int sum = (median << WEIGHT_BITS) + dot(weights, 0);
        if (channel > 0) {
            sum += dot(weights, FEATURES_PER_CHANNEL);
        }
        if (channel > 1) {
            sum += dot(weights, 2 * FEATURES_PER_CHANNEL);
        }
        if (channel > 2) {
            sum += dot(weights, 3 * FEATURES_PER_CHANNEL);
        }
        int shift = WEIGHT_BITS - Tables.FRACTION_BITS;
        return (sum + (1 << (shift - 1))) >> shift;
    }

    /** Takes in the sample of the channel last looked at. */
    void learn(int channel, int sample) {
        features[ownFeature(channel)] = sample - median;
    }

    private int dot(int[] weights, int i) {
        int[] f = features;
        return weights[i] * f[i]
                + weights[i + 1] * f[i + 1]
                + weights[i + 2] * f[i + 2]
                + weights[i + 3] * f[i + 3]
                + weights[i + 4] * f[i + 4]
                + weights[i + 5] * f[i + 5]
                + weights[i + 6] * f[i + 6];
    }
}
