package io.github.jlic.train;

import io.github.jlic.codec.quality.Distortion;
import io.github.jlic.models.Network;
import io.github.jlic.models.Rate;
import io.github.jlic.models.latent.RateEstimate;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.random.RandomGenerator;

/** The rate-distortion loss: bits per pixel plus lambda times the distortion. */
record Objective(Rate rate, Recipe.Metric metric, int level) {
    /** The step at which a variable-rate model's loss has weight 1. */
    static final double TYPICAL_STEP = 38;

    private static final double MIN_STEP = 11;
    private static final double MAX_STEP = 135;

    // CompressAI's, by level. The first multiply the mean squared error of 8-bit pixels.
    private static final double[] MSE_LAMBDAS = {0.0018, 0.0035, 0.0067, 0.013, 0.025, 0.0483, 0.0932, 0.18};
    private static final double[] MS_SSIM_LAMBDAS = {2.4, 4.58, 8.73, 16.64, 31.73, 60.5, 115.37, 220};

    /** The loss of a batch, and its means of bits per pixel and of PSNR. */
    record Outcome(Tensor loss, double bpp, double psnr) {}

    /** One step for each crop of a batch, which together cover the range of qualities evenly. */
    static double[] spreadSteps(int count, RandomGenerator random) {
        double[] steps = new double[count];
        for (int i = 0; i < count; i++) {
            steps[i] = MIN_STEP * Math.pow(MAX_STEP / MIN_STEP, (i + random.nextDouble()) / count);
        }
        return steps;
    }

    /** Runs the network on pixels from 0 to 255, each image at its own step. The tensors belong to {@code scope}. */
    Outcome evaluate(
            Network network,
            Tensor pixels,
            double[] steps,
            RateEstimate.Mode mode,
            RandomGenerator random,
            Scope scope) {
        int count = steps.length;
        float[] divisors = new float[count];
        float[] lambdas = new float[count];
        float[] weights = new float[count];
        for (int i = 0; i < count; i++) {
            divisors[i] = (float) rate.divisor(steps[i]);
            lambdas[i] = (float) lambda(steps[i]);
            // Without this the high rates, whose loss is largest, would get most of the attention.
            weights[i] = rate instanceof Rate.Variable ? (float) Math.pow(steps[i] / TYPICAL_STEP, 0.9) : 1;
        }
        Tensor divisor = Tensor.of(divisors, count, 1, 1, 1);
        Tensor centred = pixels.plus(-rate.offset());
        RateEstimate estimate = new RateEstimate(mode, random, scope);
        Tensor decoded = network.roundTrip(centred.dividedBy(divisor), estimate).times(divisor);

        double area = (double) pixels.extent().height() * pixels.extent().width();
        Tensor bpp = estimate.bits().times(1 / area);
        Tensor mse = decoded.minus(centred).square().sum(1, 2, 3).times(1 / (3 * area));
        Tensor distortion = metric == Recipe.Metric.MSE
                ? mse
                : MsSsim.of(pixels, decoded.plus(rate.offset())).times(-1).plus(1);
        Tensor loss = bpp.plus(distortion.times(Tensor.of(lambdas, count)))
                .times(Tensor.of(weights, count))
                .mean();
        double psnr = 0;
        for (float error : mse.toArray()) {
            psnr += Distortion.psnr(Math.max(error, 1e-3)) / count;
        }
        return new Outcome(loss, bpp.mean().item(), psnr);
    }

    private double lambda(double step) {
        double[] table = metric == Recipe.Metric.MSE ? MSE_LAMBDAS : MS_SSIM_LAMBDAS;
        // The two tables are in almost the same proportion at every level.
        return rate instanceof Rate.Variable
                ? Rate.Variable.DISTORTION_WEIGHT / (step * step) * table[3] / MSE_LAMBDAS[3]
                : table[level - 1];
    }
}
