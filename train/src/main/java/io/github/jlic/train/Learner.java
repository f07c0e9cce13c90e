package io.github.jlic.train;

import io.github.jlic.models.Architecture;
import io.github.jlic.models.ConditionalNetwork;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Autograd;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.parallel.Workers;
import io.github.jlic.train.optim.Optimiser;
import io.github.jlic.train.optim.TensorStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** A model in training, with its optimiser and the running average of its weights. */
final class Learner implements AutoCloseable {
    /** A gradient is clipped to this multiple of the usual norm. */
    private static final double CLIP = 2;

    /** Each shard builds a network, which costs as much as one crop. */
    private static final int LEAST_CROPS_PER_SHARD = 2;

    /** The means of one batch. */
    record Measures(double loss, double bpp, double psnr) {
        Measures plus(Measures other) {
            return new Measures(loss + other.loss, bpp + other.bpp, psnr + other.psnr);
        }
    }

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
    private final List<Objective> objectives;
    private final TensorStore weights;
    private final TensorStore optimiserState;
    private final TensorStore average;
    private final Optimiser optimiser;
    private final Device device;
    private final int threads;
    private final Workers workers;
    private Counters counters;

    Learner(Checkpoint from, int threads, Device device) {
        this.device = device;
        // A GPU takes the whole batch at once.
        this.threads = device == Device.CPU ? threads : 1;
        workers = new Workers(this.threads);
        architecture = from.architecture();
        dimensions = from.dimensions();
        recipe = from.recipe();
        objectives = Objective.of(architecture, dimensions, recipe);
        weights = device.call(() -> new TensorStore(from.state().weights()));
        optimiserState = device.call(() -> new TensorStore(from.state().optimiser()));
        average = device.call(() -> new TensorStore(from.state().average()));
        optimiser = recipe.optimiser().create(optimiserState);
        counters = from.state().counters();
    }

    /** Learns from a batch of interleaved crops. If its gradient is not finite, changes and returns nothing. */
    Optional<Measures> step(float[] crops, double learningRate, RandomGenerator random) {
        int batch = recipe.batch();
        List<Shard> shards = new ArrayList<>();
        int aims = Math.min(batch, objectives.size());
        for (int aim = 0; aim < aims; aim++) {
            int first = batch * aim / aims;
            double[] steps = Objective.spreadSteps(batch * (aim + 1) / aims - first, random);
            int count = Math.max(1, Math.min(threads / aims, steps.length / LEAST_CROPS_PER_SHARD));
            for (int i = 0; i < count; i++) {
                int from = steps.length * i / count;
                double[] own = Arrays.copyOfRange(steps, from, steps.length * (i + 1) / count);
                shards.add(new Shard(recipe, objectives.get(aim), crops, first + from, own, random.nextLong()));
            }
        }
        try {
            Measures measures = inParallel(shards, shard -> shard.differentiate(weights, this::build)).stream()
                    .reduce(Measures::plus)
                    .orElseThrow();
            boolean updated = Double.isFinite(measures.loss()) && update(shards, learningRate);
            return updated ? Optional.of(measures) : Optional.empty();
        } finally {
            shards.forEach(Shard::close);
        }
    }

    private ConditionalNetwork build(Parameters parameters) {
        return architecture.buildConditional(dimensions, Materials.floats(parameters, Floats.fastest()));
    }

    private boolean update(List<Shard> shards, double learningRate) {
        // A weight that only one tune uses has no gradient in the other's shards.
        Map<String, List<Tensor>> terms = new TreeMap<>();
        shards.forEach(shard -> shard.gradients()
                .forEach((name, term) ->
                        terms.computeIfAbsent(name, _ -> new ArrayList<>()).add(term)));
        List<Map.Entry<String, List<Tensor>>> gradients = List.copyOf(terms.entrySet());
        List<Float> squaredNorms = inParallel(gradients, gradient -> {
            Tensor sum = gradient.getValue().getFirst();
            gradient.getValue().stream()
                    .skip(1)
                    .forEach(term -> Operation.ADD_IN_PLACE.of(sum, term, Tensor.scalar(1)));
            return sum.square().reshape(-1).sum(0).item();
        });
        double norm =
                Math.sqrt(squaredNorms.stream().mapToDouble(Float::doubleValue).sum());
        if (!Double.isFinite(norm)) {
            return false;
        }
        double usual = counters.usualNorm() > 0 ? counters.usualNorm() : norm;
        double clipped = Math.min(norm, CLIP * usual);
        int step = counters.updates() + 1;
        counters = new Counters(step, 0.95 * usual + 0.05 * clipped, counters.averaged());
        inParallel(gradients, gradient -> {
            String name = gradient.getKey();
            Tensor sum = gradient.getValue().getFirst();
            Tensor bounded = clipped < norm ? sum.times(clipped / norm) : sum;
            Autograd.descend(weights.get(name), optimiser.direction(name, bounded, step), learningRate);
            return name;
        });
        return true;
    }

    private <T, R> List<R> inParallel(List<T> items, Function<T, R> work) {
        return workers.map(items, item -> device.call(() -> Scope.call(() -> work.apply(item))));
    }

    /** Adds the present weights to the average. */
    void accumulate() {
        int count = counters.averaged() + 1;
        weights.forEach((name, weight) -> Scope.run(() -> Operation.BLEND_IN_PLACE.of(
                average.get(name, () -> device.call(() -> Tensor.full(0, weight.shape()))),
                weight,
                Tensor.scalar(1.0 / count))));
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
