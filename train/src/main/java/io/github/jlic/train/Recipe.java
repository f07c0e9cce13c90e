package io.github.jlic.train;

import io.github.jlic.models.Network;
import io.github.jlic.models.Rate;
import io.github.jlic.train.data.TrainingImages;
import io.github.jlic.train.optim.Optimiser;

/**
 * All that decides a run's result, beside its images and its starting model.
 *
 * @param minutes how long to train, if {@code steps} is 0
 * @param steps how many steps to take, or 0
 * @param level the rate of a fixed-rate model, as CompressAI's quality from 1 to 8
 * @param noise whether to train with uniform noise rather than the rate of the rounded symbols
 * @param graphics the share of crops that are drawn (text, shapes and charts) rather than taken from the images
 * @param poolSize how many images are in memory at a time
 */
public record Recipe(
        double minutes,
        int steps,
        Metric metric,
        int level,
        boolean noise,
        Optimiser.Kind optimiser,
        double learningRate,
        int batch,
        int crop,
        double graphics,
        int poolSize,
        long seed) {

    /** The distortion that training lowers. In a model with tunes it is that of the tune for PSNR. */
    public enum Metric {
        MSE,
        MS_SSIM,
        /** The loss of the tune for the eye, which is mostly that metric. */
        SSIMULACRA2
    }

    /** MS-SSIM needs more than 160 pixels a side. */
    private static final int MS_SSIM_CROP = 176;

    /** Checks the ranges, with messages for users. */
    public Recipe {
        require(steps > 0 || (steps == 0 && minutes > 0), "the minutes or steps must be positive");
        require(level >= 1 && level <= 8, "the level must be from 1 to 8");
        require(learningRate > 0 && learningRate <= 1, "the learning rate must be above 0 and at most 1");
        require(batch >= 1 && batch <= 1024, "the batch must be from 1 to 1024 crops");
        require(
                crop >= 32 && crop <= 1024 && crop % Network.STRIDE == 0,
                "the crop must be a multiple of 16 from 32 to 1024");
        require(metric != Metric.MS_SSIM || crop >= MS_SSIM_CROP, "MS-SSIM needs a crop of at least " + MS_SSIM_CROP);
        require(graphics >= 0 && graphics <= 1, "the share of graphics must be from 0 to 1");
        require(poolSize >= 1, "the pool must hold at least one image");
    }

    /** What works well for a kind of model, from scratch or for fine-tuning. */
    public static Recipe standard(Rate rate, boolean fromScratch, Metric metric) {
        boolean variable = rate instanceof Rate.Variable;
        // Small crops give a new model more steps; a trained one has more to learn from wide context.
        boolean small = variable && fromScratch && metric == Metric.MSE;
        double learningRate = variable ? (fromScratch ? 4e-3 : 5e-4) : (fromScratch ? 3e-4 : 1e-4);
        return new Recipe(
                10,
                0,
                metric,
                3,
                !variable,
                variable ? Optimiser.Kind.SOAP : Optimiser.Kind.ADAM,
                learningRate,
                small ? 12 : 6,
                small ? 128 : 192,
                0,
                TrainingImages.poolSizeForHeap(),
                0);
    }

    /** The share of the run that is done. */
    double progress(int stepsTaken, double seconds) {
        return steps > 0 ? (double) stepsTaken / steps : seconds / (60 * minutes);
    }

    /** A warm-up, a plateau for 30% of the run, and a linear decay to almost nothing. */
    double learningRateAt(int step, double progress) {
        return learningRate * Math.min(1, step / 100.0) * Math.min(1, (1 - progress) / 0.7 + 0.01);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
