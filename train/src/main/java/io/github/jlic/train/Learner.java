package io.github.jlic.train;

import static java.util.Objects.requireNonNull;

import io.github.jlic.models.Architecture;
import io.github.jlic.models.Network;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Autograd;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.tensor.Torch;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.parallel.Workers;
import io.github.jlic.train.optim.Optimiser;
import io.github.jlic.train.optim.TensorStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A model in training, with its optimiser and the running average of its weights. */
final class Learner implements AutoCloseable {
    /** A gradient is clipped to this multiple of the usual norm. */
    private static final double CLIP = 2;

    /** Each shard builds a network, which costs as much as one crop. */
    private static final int LEAST_CROPS_PER_SHARD = 2;

    private static final Script ADD = new Script("sum, term", "return sum.add_(term)");
    private static final Script SQUARED_NORM = new Script("x", "return torch.dot(x.reshape([-1]), x.reshape([-1]))");
    private static final Script BLEND =
            new Script("average, weight, share", "return average.lerp_(weight, float(share))");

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
    private final Objective objective;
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
        objective = new Objective(architecture.rate(), recipe.metric(), recipe.level());
        weights = device.call(() -> new TensorStore(from.state().weights()));
        optimiserState = device.call(() -> new TensorStore(from.state().optimiser()));
        average = device.call(() -> new TensorStore(from.state().average()));
        optimiser = recipe.optimiser().create(optimiserState);
        counters = from.state().counters();
    }

    /** Learns from a batch of interleaved crops. If its gradient is not finite, changes and returns nothing. */
    Optional<Measures> step(float[] crops, double learningRate, RandomGenerator random) {
        int batch = recipe.batch();
        double[] steps = Objective.spreadSteps(batch, random);
        int count = Math.max(1, Math.min(threads, batch / LEAST_CROPS_PER_SHARD));
        List<Shard> shards = IntStream.range(0, count)
                .mapToObj(i ->
                        new Shard(recipe, crops, steps, batch * i / count, batch * (i + 1) / count, random.nextLong()))
                .toList();
        try {
            Measures measures =
                    inParallel(shards, threads / count, shard -> shard.differentiate(weights, this::build, objective))
                            .stream()
                            .reduce(Measures::plus)
                            .orElseThrow();
            boolean updated = Double.isFinite(measures.loss()) && update(shards, learningRate);
            return updated ? Optional.of(measures) : Optional.empty();
        } finally {
            shards.forEach(Shard::close);
        }
    }

    private Network build(Parameters parameters) {
        return architecture.build(dimensions, Materials.floats(parameters, Floats.fastest()));
    }

    private boolean update(List<Shard> shards, double learningRate) {
        List<Map.Entry<String, Tensor>> gradients =
                List.copyOf(shards.get(0).gradients().entrySet());
        List<Float> squaredNorms = inParallel(gradients, 1, gradient -> {
            for (Shard other : shards.subList(1, shards.size())) {
                ADD.call(gradient.getValue(), requireNonNull(other.gradients().get(gradient.getKey())));
            }
            return SQUARED_NORM.call(gradient.getValue()).item();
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
        inParallel(gradients, 1, gradient -> {
            String name = gradient.getKey();
            Tensor bounded = clipped < norm ? gradient.getValue().times(clipped / norm) : gradient.getValue();
            Autograd.descend(weights.get(name), optimiser.direction(name, bounded, step), learningRate);
            return name;
        });
        return true;
    }

    private <T, R> List<R> inParallel(List<T> items, int engineThreads, Function<T, R> work) {
        return workers.map(items, item -> {
            Torch.useThreads(engineThreads);
            return device.call(() -> Scope.call(() -> work.apply(item)));
        });
    }

    /** Adds the present weights to the average. */
    void accumulate() {
        int count = counters.averaged() + 1;
        weights.forEach((name, weight) -> Scope.run(() -> BLEND.call(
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
