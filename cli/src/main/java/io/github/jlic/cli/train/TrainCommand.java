package io.github.jlic.cli.train;

import io.github.jlic.batch.DeviceOption;
import io.github.jlic.batch.Errors;
import io.github.jlic.cli.ForceOption;
import io.github.jlic.cli.ThreadsOption;
import io.github.jlic.codec.quality.Bjontegaard;
import io.github.jlic.codec.quality.Curve;
import io.github.jlic.codec.quality.Delta;
import io.github.jlic.models.Architecture;
import io.github.jlic.models.Engine;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.WeightsException;
import io.github.jlic.train.Checkpoint;
import io.github.jlic.train.LogFiles;
import io.github.jlic.train.Start;
import io.github.jlic.train.Trainer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jlic train}. */
@Command(name = "train", description = "Fine-tune a model on your images, or train one from scratch.")
public final class TrainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "IMAGES", description = "A folder, or a zip or tar archive.")
    private Path images;

    @Option(names = "--out", required = true, paramLabel = "MODEL", description = "The .safetensors file to write.")
    private Path out;

    @Option(
            names = "--init",
            paramLabel = "MODEL",
            description = "The model to start from (default: the built-in one).")
    private @Nullable String init;

    @Option(names = "--from-scratch", description = "Start from an untrained model.")
    private boolean fromScratch;

    @Option(
            names = "--arch",
            paramLabel = "NAME",
            description = "The architecture (default: that of the built-in model).")
    private @Nullable String architecture;

    @Option(
            names = "--shape",
            paramLabel = "JSON",
            description = "Changes to the widths, depths and switches, such as '{\"synthesis_blocks\": [10, 3]}'.")
    private @Nullable String shape;

    @Option(
            names = "--valid",
            paramLabel = "IMAGES",
            description = "Images to validate on (default: held out of IMAGES).")
    private @Nullable Path validation;

    @Option(names = "--resume", description = "Go on from the checkpoint of an interrupted run.")
    private boolean resume;

    @Mixin
    private RecipeOptions recipe;

    @Mixin
    private ForceOption force;

    @Mixin
    private ThreadsOption threads;

    @Mixin
    private DeviceOption device;

    /** For picocli. */
    public TrainCommand() {}

    @Override
    public Integer call() throws IOException {
        if (fromScratch && init != null) {
            throw new IllegalArgumentException("give either --from-scratch or --init");
        }
        Engine.TORCH.preload();
        Path checkpoint = Checkpoint.beside(out);
        boolean resuming = resume && Files.exists(checkpoint);
        if (!resuming) {
            checkOutputs(checkpoint);
        }
        try (Monitor monitor = new Monitor()) {
            if (resume && !resuming) {
                monitor.note("there is no checkpoint yet, so the run starts at its beginning");
            }
            Trainer trainer = new Trainer(images, validation, out, threads.count(), device.device(), monitor);
            Optional<Trainer.Result> result = resuming ? resume(trainer, checkpoint) : begin(trainer);
            if (result.isEmpty()) {
                monitor.note("stopped; add --resume to the same command to go on");
                return Errors.FAILED;
            }
            monitor.note(summary(result.get()));
            if (result.get().worse()) {
                Errors.print("the trained model is worse than its start; go on with --resume and more --minutes or"
                        + " --steps, or start anew with more images or a lower --learning-rate");
                return Errors.FAILED;
            }
            return 0;
        } catch (WeightsException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Before the work, since a run may take hours. */
    private void checkOutputs(Path checkpoint) throws IOException {
        force.check(out);
        if (!Files.isDirectory(Objects.requireNonNull(out.toAbsolutePath().getParent()))) {
            throw new NoSuchFileException(out.toString(), null, "its folder does not exist");
        }
        try {
            force.check(checkpoint);
        } catch (IOException e) {
            throw new IOException(checkpoint + " holds an unfinished run; --resume goes on and --force starts anew", e);
        }
        force.check(LogFiles.beside(out).table());
        force.check(LogFiles.beside(out).plot());
    }

    private Optional<Trainer.Result> resume(Trainer trainer, Path file) throws IOException {
        Checkpoint checkpoint = Checkpoint.read(file);
        if (architecture != null) {
            checkpoint.requireArchitecture(Architecture.named(architecture));
        }
        if (shape != null) {
            checkpoint.requireShape(Dimensions.parse(shape));
        }
        if (init != null || fromScratch) {
            checkpoint.requireStart(fromScratch ? Start.scratch(checkpoint.architecture()) : start());
        }
        return trainer.resume(checkpoint.with(recipe.applyTo(checkpoint.recipe())));
    }

    private Optional<Trainer.Result> begin(Trainer trainer) throws IOException {
        Start start = shape == null ? start() : start().reshaped(Dimensions.parse(shape));
        return trainer.train(start, recipe.forNewRun(start.architecture().rate(), start.isScratch()));
    }

    private Start start() throws IOException {
        ModelFile model = ModelFile.named(Objects.requireNonNullElse(init, ModelFile.DEFAULT_NAME));
        Architecture wanted = architecture == null ? model.architecture() : Architecture.named(architecture);
        boolean fits = wanted.name().equals(model.architecture().name());
        if (init != null && !fits) {
            throw new IllegalArgumentException(
                    init + " has the architecture " + model.architecture().name() + ", not " + wanted.name());
        }
        return fromScratch || !fits ? Start.scratch(wanted) : Start.from(model);
    }

    private static String summary(Trainer.Result result) {
        return "wrote " + Errors.printable(result.file().toString()) + " after "
                + result.history().steps() + " steps"
                + (result.skippedSteps() > 0 ? " (" + result.skippedSteps() + " skipped as not finite)" : "")
                + (result.averaged() ? ", with the last weights averaged" : "")
                + "\n" + comparison(result.curve(), result.history().startingCurve());
    }

    private static String comparison(List<Curve.Point> trained, List<Curve.Point> start) {
        Curve.Point now = trained.get(trained.size() / 2);
        String measured =
                String.format(Locale.ROOT, "on held-out images: %.4f bpp at %.2f dB", now.bpp(), now.quality());
        if (start.isEmpty()) {
            return measured + "; the checkpoint is of an earlier jlic, so there is no start to compare with";
        } else if (Bjontegaard.rate(new Curve(trained), new Curve(start)) instanceof Delta.Value delta) {
            return String.format(
                    Locale.ROOT,
                    "BD-rate against the starting model on held-out images: %+.2f%% (%s files)",
                    delta.value(),
                    delta.value() <= 0 ? "smaller" : "larger");
        }
        // A fixed-rate model has one point and no curve.
        Curve.Point before = start.get(start.size() / 2);
        return String.format(
                Locale.ROOT, "%s; the starting model: %.4f bpp at %.2f dB", measured, before.bpp(), before.quality());
    }
}
