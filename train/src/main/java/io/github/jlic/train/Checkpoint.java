package io.github.jlic.train;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.github.jlic.codec.image.AtomicFile;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.models.Architecture;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.Safetensors;
import io.github.jlic.models.weights.StoredTensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a run needs to go on as if it had never stopped. Its random numbers are a function of the recipe's seed and
 * the step.
 *
 * @param origin null in the checkpoints of the first release
 */
@SuppressWarnings("exports") // Callers read the recipe; the state and origin are only for the trainer.
public record Checkpoint(
        Architecture architecture,
        Dimensions dimensions,
        Recipe recipe,
        State state,
        History history,
        @Nullable Origin origin) {
    private static final int VERSION = 1;
    private static final String KEY = "jlic-checkpoint";
    private static final String WEIGHTS = "weights/";
    private static final String OPTIMISER = "optimiser/";
    private static final String AVERAGE = "average/";
    private static final Gson GSON =
            new GsonBuilder().serializeSpecialFloatingPointValues().create();

    /** What a {@link Learner} holds. */
    record State(
            Map<String, StoredTensor> weights,
            Map<String, StoredTensor> optimiser,
            Map<String, StoredTensor> average,
            Learner.Counters counters) {
        boolean isFinite() {
            return Stream.of(weights, optimiser, average)
                    .flatMap(tensors -> tensors.values().stream())
                    .allMatch(State::isFinite);
        }

        private static boolean isFinite(StoredTensor tensor) {
            float[] values = tensor.toFloats();
            return IntStream.range(0, values.length).allMatch(i -> Float.isFinite(values[i]));
        }
    }

    private record Header(
            int version,
            String architecture,
            String shape,
            Recipe recipe,
            Learner.Counters counters,
            History history,
            @Nullable Origin origin) {
        /** A starting curve is of no use without knowing the images that it was measured on. */
        History comparableHistory() {
            return origin != null ? history : new History(history.steps(), history.seconds(), List.of(), history.log());
        }
    }

    Checkpoint(Architecture architecture, Dimensions dimensions, Recipe recipe, State state, History history) {
        this(architecture, dimensions, recipe, state, history, null);
    }

    /** Where the run that writes {@code model} keeps its checkpoint. */
    public static Path beside(Path model) {
        return model.resolveSibling(model.getFileName() + ".checkpoint");
    }

    /** Reads a checkpoint file. */
    public static Checkpoint read(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        try {
            Safetensors contents = Safetensors.parse(bytes);
            Header header = GSON.fromJson(contents.metadata().get(KEY), Header.class);
            if (header == null || header.version() != VERSION) {
                throw new IOException(file + " is not a checkpoint of this version of jlic");
            }
            return new Checkpoint(
                    Architecture.named(header.architecture()),
                    Dimensions.parse(header.shape()),
                    header.recipe(),
                    new State(
                            under(WEIGHTS, contents),
                            under(OPTIMISER, contents),
                            under(AVERAGE, contents),
                            header.counters()),
                    header.comparableHistory(),
                    header.origin());
        } catch (RuntimeException e) {
            throw new IOException("cannot resume from " + file + ": " + e.getMessage(), e);
        }
    }

    /**
     * The same point of a run that goes on with another recipe.
     *
     * @throws IllegalArgumentException if that has another aim, seed or optimiser
     */
    public Checkpoint with(Recipe changed) {
        requireSame("metric", recipe.metric(), changed.metric());
        requireSame("level", recipe.level(), changed.level());
        requireSame("seed", recipe.seed(), changed.seed());
        requireSame("optimiser", recipe.optimiser(), changed.optimiser());
        return new Checkpoint(architecture, dimensions, changed, state, history, origin);
    }

    /** Refuses another architecture than the run's. */
    public void requireArchitecture(Architecture wanted) {
        requireSame("architecture", architecture.name(), wanted.name());
    }

    /** Refuses changes to the run's dimensions. */
    public void requireShape(Dimensions changes) {
        Dimensions changed = dimensions.with(changes, architecture.defaultDimensions());
        requireSame("shape", dimensions.toString(), changed.toString());
    }

    /** Refuses other weights to start from than the run's. */
    public void requireStart(Start start) {
        requireArchitecture(start.architecture());
        if (origin != null && !origin.startedFrom(start)) {
            throw cannotChange("starting model");
        }
    }

    void requireHeldOut(List<Picture> pictures) {
        if (origin != null && !origin.validatedOn(pictures)) {
            throw cannotChange("held-out images, which follow from its images and its crop");
        }
    }

    private static <T> void requireSame(String setting, T kept, T wanted) {
        if (!kept.equals(wanted)) {
            throw cannotChange(setting + ", which is " + kept);
        }
    }

    private static IllegalArgumentException cannotChange(String what) {
        return new IllegalArgumentException("a resumed run cannot change its " + what);
    }

    void write(Path file) throws IOException {
        Map<String, StoredTensor> tensors = new HashMap<>();
        state.weights().forEach((name, tensor) -> tensors.put(WEIGHTS + name, tensor));
        state.optimiser().forEach((name, tensor) -> tensors.put(OPTIMISER + name, tensor));
        state.average().forEach((name, tensor) -> tensors.put(AVERAGE + name, tensor));
        Header header = new Header(
                VERSION, architecture.name(), dimensions.toString(), recipe, state.counters(), history, origin);
        AtomicFile.replace(file, new Safetensors(tensors, Map.of(KEY, GSON.toJson(header)))::writeTo);
    }

    private static Map<String, StoredTensor> under(String prefix, Safetensors contents) {
        Map<String, StoredTensor> found = new HashMap<>();
        contents.tensors().forEach((name, tensor) -> {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), tensor);
            }
        });
        return found;
    }
}
