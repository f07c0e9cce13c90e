package io.github.jlic.codec.lossless;

/** The encoder's choice of a tile's predictor weights, by weighted least squares on a sample of its pixels. */
final class WeightFit {
    private static final int SAMPLES = 3000;

    /** With fewer pixels to predict, weights cost more than they save. */
    private static final int MIN_PIXELS = 300;

    private static final double RIDGE = 0.01;

    private WeightFit() {}

    /**
     * Sets the weights of {@code predictor}, and returns whether that was worth it.
     *
     * @param skipRepeats whether to leave out pixels equal to a neighbour, since another model will take them
     */
    static boolean fit(Tile tile, boolean skipRepeats, Predictor predictor) {
        int[] features = predictor.features;
        double[][] products = new double[features.length][features.length];
        long[] pixels = tile.pixels;
        Cursor at = new Cursor(tile.width);
        int stride = (pixels.length / SAMPLES / (skipRepeats ? 4 : 1)) | 1;
        int used = 0;
        for (int i = 1; i < pixels.length - 1; i += stride) {
            at.moveTo(i % tile.width, i / tile.width);
            long pixel = pixels[at.here];
            if (skipRepeats && (pixel == pixels[at.w] || pixel == pixels[at.n])) {
                continue;
            }
            for (int channel = 0; channel < tile.channels; channel++) {
                predictor.look(pixels, at, channel);
                predictor.learn(channel, Tile.sample(pixel, channel));
            }
            accumulate(features, products);
            used++;
        }
        if (used * stride < MIN_PIXELS) {
            return false;
        }
        solve(products, predictor.weights);
        return true;
    }

    /** Bits grow with the logarithm of an error, so a busy neighbourhood counts for less than its squares say. */
    private static void accumulate(int[] features, double[][] products) {
        double energy = 2 * features.length;
        for (int feature : features) {
            energy += (double) feature * feature;
        }
        for (int i = 0; i < features.length; i++) {
            double scaled = features[i] / energy;
            double[] row = products[i];
            for (int j = 0; j <= i; j++) {
                row[j] += scaled * features[j];
            }
        }
    }

    /** Each channel regresses a feature on all before it, so one Cholesky factor serves them all. */
    private static void solve(double[][] lower, int[][] weights) {
        for (int i = 0; i < lower.length; i++) {
            lower[i][i] += RIDGE;
            for (int j = 0; j <= i; j++) {
                double rest = lower[i][j];
                for (int k = 0; k < j; k++) {
                    rest -= lower[i][k] * lower[j][k];
                }
                lower[i][j] = i == j ? Math.sqrt(rest) : rest / lower[j][j];
            }
        }
        for (int channel = 0; channel < weights.length; channel++) {
            int target = Predictor.ownFeature(channel);
            for (int i = target - 1; i >= 0; i--) {
                // Solving on from the rounded weights lets the others make up for the rounding.
                double rest = lower[target][i] * (1 << Predictor.WEIGHT_BITS);
                for (int k = i + 1; k < target; k++) {
                    rest -= lower[k][i] * weights[channel][k];
                }
                long weight = Math.round(rest / lower[i][i]);
                weights[channel][i] = (int) Math.max(-Predictor.MAX_WEIGHT, Math.min(Predictor.MAX_WEIGHT, weight));
            }
        }
    }
}
