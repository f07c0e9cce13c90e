package io.github.jlic.train;

import io.github.jlic.codec.image.AtomicFile;
import io.github.jlic.codec.quality.Curve;
import io.github.jlic.models.Engine;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import io.github.jlic.train.data.Seeds;
import io.github.jlic.train.data.TrainingImages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Trains a model and writes it, ready to encode with. While it runs it keeps a checkpoint and a log beside the model.
 * A model that fails a round trip of the held-out images is an {@link IOException}, and is not written.
 *
 * @param images a folder or an archive
 * @param validation images to validate on; without them, some of {@code images} are held out
 * @param model the file to write
 * @param device where the steps run
 */
public record Trainer(
        Path images, @Nullable Path validation, Path model, int threads, Device device, Listener listener) {
    /** Follows a run, on the training thread. */
    public interface Listener {
        /** A line about the images. */
        default void note(String line) {}

        /** After each step: the means of the latest steps, the share that is done, and the time left. */
        default void progress(History.Row latest, double done, Duration left) {}

        /** Asked between steps. On true the run saves its checkpoint and ends without a model. */
        default boolean shouldStop() {
            return false;
        }
    }

    /**
     * A finished run.
     *
     * @param curve the written model on the held-out images, to compare with the history's starting curve
     * @param averaged whether the average of the last weights validated better than the very last, and was written
     * @param skippedSteps steps whose loss or gradient was not finite
     * @param worse whether the model is worse than its start; then the checkpoint is kept
     * @param file where the model is: a worse one replaces no file, and has ".worse" added to its name instead
     */
    public record Result(
            History history, List<Curve.Point> curve, boolean averaged, int skippedSteps, boolean worse, Path file) {}

    /** A model that has passed validation. */
    private record Candidate(ModelFile model, List<Curve.Point> curve, boolean averaged) {}

    /** Begins a run. The result is empty if the listener stopped it. */
    public Optional<Result> train(Start start, Recipe recipe) throws IOException {
        try (TrainingImages data = open(recipe)) {
            Map<String, StoredTensor> weights;
            try {
                weights = start.weights(data.pool(0), recipe.crop(), Seeds.at(recipe.seed(), 0));
            } catch (WeightsException e) {
                throw new IOException("cannot build the model: " + e.getMessage(), e);
            }
            ModelFile first = ModelFile.of("to start from", start.architecture(), start.dimensions(), weights);
            Checkpoint checkpoint = new Checkpoint(
                    start.architecture(),
                    start.dimensions(),
                    recipe,
                    new Checkpoint.State(weights, Map.of(), Map.of(), new Learner.Counters(0, 0, 0)),
                    new History(0, 0, validationOn(data, recipe).curve(first), List.of()),
                    Origin.of(start, data.heldOut()));
            checkpoint.write(Checkpoint.beside(model));
            return run(checkpoint, data);
        }
    }

    /** Goes on with a run. The result is empty if the listener stopped it. */
    public Optional<Result> resume(Checkpoint checkpoint) throws IOException {
        try (TrainingImages data = open(checkpoint.recipe())) {
            checkpoint.requireHeldOut(data.heldOut());
            return run(checkpoint, data);
        }
    }

    private TrainingImages open(Recipe recipe) throws IOException {
        Engine.TORCH.require(device);
        TrainingImages data = new TrainingImages(images, validation, recipe.crop(), recipe.poolSize(), recipe.seed());
        listener.note("training on " + data.fileCount() + " files, validating on "
                + data.heldOut().size());
        return data;
    }

    private Optional<Result> run(Checkpoint from, TrainingImages data) throws IOException {
        Checkpoint last;
        try (Run run = new Run(from, data, this)) {
            last = run.proceed();
        }
        if (!data.skipped().isEmpty()) {
            listener.note("skipped files: " + data.skipped());
        }
        History history = last.history();
        return last.recipe().progress(history.steps(), history.seconds()) < 1
                ? Optional.empty()
                : Optional.of(finish(last, validationOn(data, last.recipe())));
    }

    private Result finish(Checkpoint last, Validation validation) throws IOException {
        Candidate best = best(last, validation);
        List<Curve.Point> start = last.history().startingCurve();
        boolean worse =
                !start.isEmpty() && validation.isWorse(last.architecture().rate(), best.curve(), start);
        Path file = worse && Files.exists(model) ? model.resolveSibling(model.getFileName() + ".worse") : model;
        AtomicFile.replace(file, best.model()::writeTo);
        if (!worse) {
            Files.delete(Checkpoint.beside(model));
        }
        int skipped = last.history().steps() - last.state().counters().updates();
        return new Result(last.history(), best.curve(), best.averaged(), skipped, worse, file);
    }

    /** The better of the last weights and their average, of those that can code. */
    private Candidate best(Checkpoint last, Validation validation) throws IOException {
        List<Candidate> sound = new ArrayList<>();
        List<ModelException> faults = new ArrayList<>();
        for (boolean averaged : last.state().counters().averaged() > 1 ? List.of(false, true) : List.of(false)) {
            var weights = averaged ? last.state().average() : last.state().weights();
            try {
                ModelFile finished = ModelFile.of(model.toString(), last.architecture(), last.dimensions(), weights);
                sound.add(new Candidate(finished, validation.curve(finished), averaged));
            } catch (ModelException fault) {
                faults.add(fault);
            }
        }
        return sound.stream()
                .reduce((first, second) -> Validation.isBetter(second.curve(), first.curve()) ? second : first)
                .orElseThrow(() -> new IOException(
                        faults.getFirst().getMessage() + "; it was not written, and its checkpoint is kept."
                                + " Try a lower learning rate",
                        faults.getFirst()));
    }

    private Validation validationOn(TrainingImages data, Recipe recipe) {
        return new Validation(data.heldOut(), recipe, threads);
    }
}
