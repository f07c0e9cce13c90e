package io.github.jlic.train;

import io.github.jlic.train.data.Crops;
import io.github.jlic.train.data.Seeds;
import io.github.jlic.train.data.TrainingImages;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** The training loop, from a checkpoint to the end of its recipe or until it is told to stop. */
final class Run implements AutoCloseable {
    private static final int STEPS_PER_ROW = 50;
    private static final int SECONDS_PER_CHECKPOINT = 60;

    /** Weights are averaged over the end of the run. */
    private static final double AVERAGE_FROM = 0.8;

    private static final int STEPS_PER_AVERAGE = 8;
    private static final int MAX_SKIPPED_IN_A_ROW = 50;

    private final Checkpoint from;
    private final Recipe recipe;
    private final TrainingImages images;
    private final Path model;
    private final Trainer.Listener listener;
    private final Learner learner;
    private final List<History.Row> log;

    private RunningMeans means = new RunningMeans();
    private int steps;
    private double seconds;
    private int skippedInARow;

    Run(Checkpoint from, TrainingImages images, Trainer trainer) {
        this.from = from;
        this.recipe = from.recipe();
        this.images = images;
        model = trainer.model();
        listener = trainer.listener();
        learner = new Learner(from, trainer.threads(), trainer.device());
        log = new ArrayList<>(from.history().log());
        steps = from.history().steps();
        seconds = from.history().seconds();
    }

    /** Trains, and returns the last checkpoint, which is also on disk. */
    Checkpoint proceed() throws IOException {
        double savedAt = seconds;
        while (recipe.progress(steps, seconds) < 1 && !listener.shouldStop()) {
            step();
            if (seconds - savedAt >= SECONDS_PER_CHECKPOINT) {
                save();
                savedAt = seconds;
            }
        }
        return save();
    }

    private void step() throws IOException {
        long pixelsPerStep = (long) recipe.batch() * recipe.crop() * recipe.crop();
        var pool = images.pool(steps * pixelsPerStep);
        long began = System.nanoTime();
        double progress = recipe.progress(steps, seconds);
        steps++;
        double learningRate = recipe.learningRateAt(steps, progress);
        SplittableRandom random = Seeds.at(recipe.seed(), steps);
        float[] crops = new Crops(recipe.crop(), recipe.graphics()).batch(pool, recipe.batch(), random);
        Optional<Learner.Measures> measures = learner.step(crops, learningRate, random);
        if (progress >= AVERAGE_FROM && steps % STEPS_PER_AVERAGE == 0) {
            learner.accumulate();
        }
        double stepSeconds = (System.nanoTime() - began) / 1e9;
        seconds += stepSeconds;
        if (measures.isEmpty()) {
            if (++skippedInARow == MAX_SKIPPED_IN_A_ROW) {
                throw diverged();
            }
            return;
        }
        skippedInARow = 0;
        means.add(measures.get(), stepSeconds);
        History.Row row = means.row(steps, seconds, learningRate, pixelsPerStep);
        double done = Math.min(1, recipe.progress(steps, seconds));
        listener.progress(row, done, Duration.ofSeconds((long) (seconds / done - seconds)));
        if (means.steps() == STEPS_PER_ROW || done == 1) {
            log.add(row);
            means = new RunningMeans();
        }
    }

    private Checkpoint save() throws IOException {
        Checkpoint.State state = learner.state();
        if (!state.isFinite()) {
            // The checkpoint on disk is the last good one, and must stay.
            throw diverged();
        }
        History history = new History(steps, seconds, from.history().startingCurve(), log);
        Checkpoint checkpoint =
                new Checkpoint(from.architecture(), from.dimensions(), recipe, state, history, from.origin());
        checkpoint.write(Checkpoint.beside(model));
        LogFiles.beside(model).write(log);
        return checkpoint;
    }

    private IOException diverged() {
        return new IOException("training diverged at step " + steps + "; try a lower learning rate");
    }

    @Override
    public void close() {
        learner.close();
    }
}
