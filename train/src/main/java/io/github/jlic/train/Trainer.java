package io.github.jlic.train;

import io.github.jlic.codec.image.AtomicFile;
import io.github.jlic.codec.quality.Curve;
import io.github.jlic.models.Engine;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Trains a model and writes it, ready to encode with. While it runs it keeps a checkpoint and a log beside the model.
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
     */
    public record Result(History history, List<Curve.Point> curve, boolean averaged, int skippedSteps) {}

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
                    new History(0, 0, validationOn(data, recipe).curve(first), List.of()));
            checkpoint.write(Checkpoint.beside(model));
            return run(checkpoint, data);
        }
    }

    /** Goes on with a run. The result is empty if the listener stopped it. */
    public Optional<Result> resume(Checkpoint checkpoint) throws IOException {
        try (TrainingImages data = open(checkpoint.recipe())) {
            return run(checkpoint, data);
        }
    }

    private TrainingImages open(Recipe recipe) throws IOException {
        Engine.require(device);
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
        ModelFile best = finished(last, last.state().weights());
        List<Curve.Point> curve = validation.curve(best);
        boolean averaged = false;
        if (last.state().counters().averaged() > 1) {
            ModelFile average = finished(last, last.state().average());
            List<Curve.Point> averageCurve = validation.curve(average);
            averaged = Validation.isBetter(averageCurve, curve);
            if (averaged) {
                best = average;
                curve = averageCurve;
            }
        }
        AtomicFile.replace(model, best::writeTo);
        Files.delete(Checkpoint.beside(model));
        int skipped = last.history().steps() - last.state().counters().updates();
        return new Result(last.history(), curve, averaged, skipped);
    }

    private ModelFile finished(Checkpoint last, Map<String, StoredTensor> weights) throws IOException {
        return ModelFile.of(model.toString(), last.architecture(), last.dimensions(), weights);
    }

    private Validation validationOn(TrainingImages data, Recipe recipe) {
        return new Validation(data.heldOut(), recipe.metric(), threads);
    }
}
