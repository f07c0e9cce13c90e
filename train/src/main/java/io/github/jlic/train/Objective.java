package io.github.jlic.train;

import io.github.jlic.codec.loss.PerceptualLoss;
import io.github.jlic.codec.quality.Distortion;
import io.github.jlic.models.Architecture;
import io.github.jlic.models.ConditionalNetwork;
import io.github.jlic.models.Conditions;
import io.github.jlic.models.Rate;
import io.github.jlic.models.coding.Loss;
import io.github.jlic.models.latent.RateEstimate;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.Dimensions;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * The rate-distortion loss: bits per pixel plus lambda times the distortion.
 *
 * @param look whether it trains the tune for the eye
 */
record Objective(Rate rate, Recipe.Metric metric, int level, boolean look) {
    private static final double MIN_STEP = 7;
    private static final double MAX_STEP = 145;

    /** A dithered crop at a small step can cost thousands, and would drown its batch. */
    private static final double MAX_CROP_COST = 10;

    // CompressAI's, by level. The first multiply the mean squared error of 8-bit pixels.
    private static final double[] MSE_LAMBDAS = {0.0018, 0.0035, 0.0067, 0.013, 0.025, 0.0483, 0.0932, 0.18};
    private static final double[] MS_SSIM_LAMBDAS = {2.4, 4.58, 8.73, 16.64, 31.73, 60.5, 115.37, 220};

    /** The loss of a batch, and its means of bits per pixel and of PSNR. */
    record Outcome(Tensor loss, double bpp, double psnr) {}

    /** What a run trains for. Those of a model with tunes share each batch equally. */
    static List<Objective> of(Architecture architecture, Dimensions dimensions, Recipe recipe) {
        Objective own = new Objective(architecture.rate(), recipe.metric(), recipe.level(), false);
        return architecture.hasTunes(dimensions)
                ? List.of(own, new Objective(own.rate, Recipe.Metric.SSIMULACRA2, own.level, true))
                : List.of(own);
    }

    /** One step for each crop, which together cover the range of qualities evenly. */
    static double[] spreadSteps(int count, RandomGenerator random) {
        double[] steps = new double[count];
        for (int i = 0; i < count; i++) {
            steps[i] = MIN_STEP * Math.pow(MAX_STEP / MIN_STEP, (i + random.nextDouble()) / count);
        }
        return steps;
    }

    /** Runs the network on pixels from 0 to 255, each image at its own step. The tensors belong to {@code scope}. */
    Outcome evaluate(
            ConditionalNetwork network,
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
            weights[i] =
                    rate instanceof Rate.Variable ? (float) Math.pow(steps[i] / Rate.Variable.TYPICAL_STEP, 0.9) : 1;
        }
        Tensor divisor = Tensor.of(divisors, count, 1, 1, 1);
        Tensor centred = pixels.plus(-rate.offset());
        RateEstimate estimate = new RateEstimate(mode, random, scope);
        Conditions conditions =
                new Conditions(look, Arrays.stream(steps).boxed().toList());
        Tensor decoded = network.given(conditions)
                .roundTrip(centred.dividedBy(divisor), estimate)
                .times(divisor);

        double area = (double) pixels.extent().height() * pixels.extent().width();
        Tensor bpp = estimate.bits().times(1 / area);
        Tensor mse = Loss.SQUARED_ERROR.of(centred, decoded);
        Tensor distortion = switch (metric) {
            case MSE -> mse;
            case MS_SSIM ->
                MsSsim.of(pixels, decoded.plus(rate.offset())).times(-1).plus(1);
            case SSIMULACRA2 -> new PerceptualLoss().of(pixels, decoded.plus(rate.offset()));
        };
        Tensor costs = bpp.plus(distortion.times(Tensor.of(lambdas, count))).times(Tensor.of(weights, count));
        Tensor loss = (rate instanceof Rate.Variable ? capped(costs) : costs).mean();
        double psnr = 0;
        for (float error : mse.toArray()) {
            psnr += Distortion.psnr(Math.max(error, 1e-3)) / count;
        }
        return new Outcome(loss, bpp.mean().item(), psnr);
    }

    private static Tensor capped(Tensor costs) {
        return costs.times(Tensor.scalar(MAX_CROP_COST).dividedBy(costs.detach().atLeast(MAX_CROP_COST)));
    }

    /** The bits per pixel that a unit of distortion is worth. */
    double lambda(double step) {
        double[] table = metric == Recipe.Metric.MS_SSIM ? MS_SSIM_LAMBDAS : MSE_LAMBDAS;
        // The two tables are in almost the same proportion at every level.
        return rate instanceof Rate.Variable
                ? Rate.Variable.DISTORTION_WEIGHT / (step * step) * table[3] / MSE_LAMBDAS[3]
                : table[level - 1];
    }
}
