package io.github.jlic.train;

import io.github.jlic.models.Architecture;
import io.github.jlic.models.Network;
import io.github.jlic.models.latent.RateEstimate;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.tensor.Autograd;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.train.optim.Optimiser;
import io.github.jlic.train.optim.TensorStore;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** A model in training, with its optimiser and the running average of its weights. */
final class Learner implements AutoCloseable {
    /** A gradient is clipped to this multiple of the usual norm. */
    private static final double CLIP = 2;

    private static final Script SQUARED_NORM = new Script("x", "return torch.dot(x.reshape([-1]), x.reshape([-1]))");
    private static final Script BLEND =
            new Script("average, weight, share", "return average.lerp_(weight, float(share))");

    /** The means of one batch. */
    record Measures(double loss, double bpp, double psnr) {}

    /**
     * The numbers that go with the tensors.
     *
     * @param updates the steps that were not skipped
     * @param usualNorm a moving average of the gradient's norm
     * @param averaged how many sets of weights are in the average
     */
    record Counters(int updates, double usualNorm, int averaged) {}

    private final Architecture architecture;
    private final Dimensions dimensions;
    private final Recipe recipe;
    private final Objective objective;
    private final TensorStore weights;
    private final TensorStore optimiserState;
    private final TensorStore average;
    private final Optimiser optimiser;
    private Counters counters;

    Learner(Checkpoint from) {
        architecture = from.architecture();
        dimensions = from.dimensions();
        recipe = from.recipe();
        objective = new Objective(architecture.rate(), recipe.metric(), recipe.level());
        weights = new TensorStore(from.state().weights());
        optimiserState = new TensorStore(from.state().optimiser());
        average = new TensorStore(from.state().average());
        optimiser = recipe.optimiser().create(optimiserState);
        counters = from.state().counters();
    }

    /** Learns from a batch of interleaved crops. If its gradient is not finite, changes and returns nothing. */
    Optional<Measures> step(float[] crops, double learningRate, RandomGenerator random) {
        try (Scope scope = new Scope()) {
            return scope.own(() -> {
                LiveParameters parameters = new LiveParameters(weights, random);
                Network network = architecture.build(dimensions, Materials.floats(parameters, Floats.fastest()));
                Objective.Outcome outcome = objective.evaluate(
                        network,
                        Tensor.ofInterleaved(crops, new Extent(recipe.batch(), 3, recipe.crop(), recipe.crop())),
                        Objective.spreadSteps(recipe.batch(), random),
                        recipe.noise() ? RateEstimate.Mode.NOISE : RateEstimate.Mode.HARD,
                        random,
                        scope);
                Autograd.backward(outcome.loss());
                Measures measures = new Measures(outcome.loss().item(), outcome.bpp(), outcome.psnr());
                boolean updated = Double.isFinite(measures.loss()) && update(parameters.variables(), learningRate);
                return updated ? Optional.of(measures) : Optional.<Measures>empty();
            });
        }
    }

    private boolean update(Map<String, Tensor> variables, double learningRate) {
        Map<String, Tensor> gradients = new LinkedHashMap<>();
        variables.forEach((name, variable) -> Autograd.gradient(variable).ifPresent(g -> gradients.put(name, g)));
        double norm = Math.sqrt(gradients.values().stream()
                .mapToDouble(gradient -> SQUARED_NORM.call(gradient).item())
                .sum());
        if (!Double.isFinite(norm)) {
            return false;
        }
        double usual = counters.usualNorm() > 0 ? counters.usualNorm() : norm;
        double clipped = Math.min(norm, CLIP * usual);
        int step = counters.updates() + 1;
        counters = new Counters(step, 0.95 * usual + 0.05 * clipped, counters.averaged());
        variables.forEach((name, weight) -> Scope.run(() -> {
            Tensor gradient = gradients.get(name);
            if (gradient != null) {
                Tensor bounded = clipped < norm ? gradient.times(clipped / norm) : gradient;
                Autograd.descend(weight, optimiser.direction(name, bounded, step), learningRate);
            }
        }));
        return true;
    }

    /** Adds the present weights to the average. */
    void accumulate() {
        int count = counters.averaged() + 1;
        weights.forEach((name, weight) -> Scope.run(() -> BLEND.call(
                average.get(name, () -> Tensor.full(0, weight.shape())), weight, Tensor.scalar(1.0 / count))));
        counters = new Counters(counters.updates(), counters.usualNorm(), count);
    }

    Checkpoint.State state() {
        return new Checkpoint.State(weights.snapshot(), optimiserState.snapshot(), average.snapshot(), counters);
    }

    @Override
    public void close() {
        weights.close();
        optimiserState.close();
        average.close();
    }
}
