package io.github.jlic.train;

import io.github.jlic.models.ConditionalNetwork;
import io.github.jlic.models.latent.RateEstimate;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Autograd;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.train.optim.TensorStore;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;

/** The crops of a batch that one thread differentiates. Cores gain more from a part each than from sharing operations. */
final class Shard implements AutoCloseable {
    private final Recipe recipe;
    private final Objective objective;
    private final float[] crops;
    private final int firstCrop;
    private final double[] steps;
    private final SplittableRandom random;
    private final Scope scope = new Scope();
    private final Map<String, Tensor> gradients = new TreeMap<>();

    /** Takes a crop of the batch for each step, from {@code from} on. */
    Shard(Recipe recipe, Objective objective, float[] crops, int from, double[] steps, long seed) {
        this.objective = objective;
        this.recipe = recipe;
        this.crops = crops;
        this.firstCrop = from;
        this.steps = steps;
        this.random = new SplittableRandom(seed);
    }

    /** Works out its share of the batch's gradients and means. */
    Learner.Measures differentiate(TensorStore weights, Function<Parameters, ConditionalNetwork> build) {
        return scope.own(() -> {
            LiveParameters parameters = new LiveParameters(weights, random);
            RateEstimate.Mode mode = recipe.noise() ? RateEstimate.Mode.NOISE : RateEstimate.Mode.HARD;
            Objective.Outcome outcome =
                    objective.evaluate(build.apply(parameters), pixels(), steps, mode, random, scope);
            double share = (double) steps.length / recipe.batch();
            Tensor loss = outcome.loss().times(share);
            Autograd.backward(loss);
            parameters
                    .variables()
                    .forEach((name, variable) -> Autograd.gradient(variable).ifPresent(g -> gradients.put(name, g)));
            return new Learner.Measures(loss.item(), share * outcome.bpp(), share * outcome.psnr());
        });
    }

    /** By the name of the weight. They last until the shard is closed. */
    Map<String, Tensor> gradients() {
        return gradients;
    }

    private Tensor pixels() {
        Extent extent = new Extent(steps.length, 3, recipe.crop(), recipe.crop());
        int first = firstCrop * (crops.length / recipe.batch());
        return Tensor.ofInterleaved(extent, values -> values.put(crops, first, extent.count()));
    }

    @Override
    public void close() {
        scope.close();
    }
}
