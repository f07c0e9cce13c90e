package io.github.jlic.train;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.github.jlic.codec.image.AtomicFile;
import io.github.jlic.models.Architecture;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.Safetensors;
import io.github.jlic.models.weights.StoredTensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * All that a run needs to go on as if it had never stopped. Its random numbers are a function of the recipe's seed and
 * the step.
 */
public record Checkpoint(
        Architecture architecture, Dimensions dimensions, Recipe recipe, State state, History history) {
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
            Learner.Counters counters) {}

    private record Header(
            int version,
            String architecture,
            String shape,
            Recipe recipe,
            Learner.Counters counters,
            History history) {}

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
                    header.history());
        } catch (RuntimeException e) {
            throw new IOException("cannot resume from " + file + ": " + e.getMessage(), e);
        }
    }

    /** The same point of a run that goes on with another recipe. */
    public Checkpoint with(Recipe changed) {
        if (changed.optimiser() != recipe.optimiser()) {
            throw new IllegalArgumentException("a run cannot change its optimiser when it is resumed");
        }
        return new Checkpoint(architecture, dimensions, changed, state, history);
    }

    void write(Path file) throws IOException {
        Map<String, StoredTensor> tensors = new HashMap<>();
        state.weights().forEach((name, tensor) -> tensors.put(WEIGHTS + name, tensor));
        state.optimiser().forEach((name, tensor) -> tensors.put(OPTIMISER + name, tensor));
        state.average().forEach((name, tensor) -> tensors.put(AVERAGE + name, tensor));
        Header header =
                new Header(VERSION, architecture.name(), dimensions.toString(), recipe, state.counters(), history);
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
