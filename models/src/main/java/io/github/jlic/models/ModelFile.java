package io.github.jlic.models;

import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.FixedPoint;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.tensor.Backend;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.Safetensors;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A finished model on the Java heap: float weights, and the integers of its entropy network. Immutable. Reading one
 * needs an engine only if the file has no integers yet.
 */
public final class ModelFile {
    /** The name of the model that ships with jlic. */
    public static final String DEFAULT_NAME = "default";

    private static final long MAX_BYTES = 1L << 30;
    private static final String ARCHITECTURE_KEY = "architecture";
    private static final String UNNAMED_ARCHITECTURE = "lapped";
    private static final String DIMENSIONS_KEY = "shape";

    private final String name;
    private final Architecture architecture;
    private final Dimensions dimensions;
    private final Map<String, StoredTensor> tensors;
    private final boolean tunes;
    private volatile @Nullable ModelId ids;

    private ModelFile(
            String name, Architecture architecture, Dimensions dimensions, Map<String, StoredTensor> tensors) {
        this.name = name;
        this.architecture = architecture;
        this.dimensions = dimensions;
        this.tensors = Collections.unmodifiableMap(new TreeMap<>(tensors));
        // Asked here, so that a bad shape is refused when the file is read.
        tunes = architecture.hasTunes(dimensions);
    }

    /** The model that ships with jlic. */
    public static ModelFile builtIn() throws ModelException {
        return builtIn(DEFAULT_NAME)
                .orElseThrow(() -> new ModelException(
                        "the built-in model is missing; add the artifact io.github.jlic:jlic-weights"))
                .read();
    }

    private static Optional<BuiltInModel> builtIn(String name) {
        return BuiltInModel.all().stream()
                .filter(model -> model.name().equals(name))
                .findFirst();
    }

    /** The built-in model of this name, else the model in this file, else the zoo's if it has been pulled. */
    public static ModelFile named(String nameOrPath) throws ModelException {
        Optional<BuiltInModel> builtIn = builtIn(nameOrPath);
        if (builtIn.isPresent()) {
            return builtIn.get().read();
        }
        try {
            Path file = Path.of(nameOrPath);
            if (!Files.isRegularFile(file)) {
                for (ModelSource source : sources()) {
                    Optional<ModelFile> model = source.named(nameOrPath);
                    if (model.isPresent()) {
                        return model.get();
                    }
                }
            }
            return read(file);
        } catch (InvalidPathException e) {
            throw new ModelException("model " + nameOrPath + " not found: " + e.getReason(), e);
        }
    }

    private static Iterable<ModelSource> sources() {
        return ServiceLoader.load(ModelSource.class, ModelSource.class.getClassLoader());
    }

    /** The model in a safetensors file or a PyTorch checkpoint. */
    public static ModelFile read(Path file) throws ModelException {
        return read(file.toString(), file);
    }

    /** The same under another name. */
    public static ModelFile read(String name, Path file) throws ModelException {
        if (!Files.isRegularFile(file)) {
            throw new ModelException(
                    "model " + file + " not found: it is neither a file nor a name that `jlic models` lists");
        }
        byte[] bytes;
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new IOException("it is larger than 1 GiB");
            }
            bytes = Files.readAllBytes(file);
        } catch (IOException e) {
            throw new ModelException("cannot read model " + file + ": " + e.getMessage(), e);
        }
        return parse(name, ByteBuffer.wrap(bytes));
    }

    /** Finishes a model: derives the integers of its entropy network from float weights. */
    public static ModelFile of(
            String name, Architecture architecture, Dimensions dimensions, Map<String, StoredTensor> floats)
            throws ModelException {
        Backend backend = Engine.fastestFor(architecture).require(Device.CPU);
        Map<String, StoredTensor> tensors = new TreeMap<>(floats);
        try {
            floats.forEach(ModelFile::requireFinite);
            EntropyArithmetic entropy = FixedPoint.deriving(tensors, architecture.fractionBits());
            Materials materials = new Materials(new StoredParameters(floats), Floats.SINGLE, Floats.SINGLE, entropy);
            Scope.run(backend, () -> backend.building(() -> architecture.build(dimensions, materials)));
        } catch (WeightsException e) {
            throw unusable(name, e);
        }
        return new ModelFile(name, architecture, dimensions, tensors);
    }

    /** The model in the bytes of a file, which it goes on using. */
    public static ModelFile parse(String name, ByteBuffer bytes) throws ModelException {
        try {
            Safetensors file = Safetensors.recognises(bytes) ? Safetensors.parse(bytes) : null;
            String shape = file == null ? null : file.metadata().get(DIMENSIONS_KEY);
            if (file == null || shape == null) {
                return converted(name, bytes);
            }
            Architecture architecture =
                    Architecture.named(file.metadata().getOrDefault(ARCHITECTURE_KEY, UNNAMED_ARCHITECTURE));
            boolean finished = file.tensors().keySet().stream().anyMatch(ModelFile::isInteger);
            return finished
                    ? new ModelFile(name, architecture, Dimensions.parse(shape), file.tensors())
                    : of(name, architecture, Dimensions.parse(shape), file.tensors());
        } catch (WeightsException e) {
            throw unusable(name, e);
        }
    }

    private static ModelFile converted(String name, ByteBuffer file) throws ModelException {
        byte[] bytes = new byte[file.remaining()];
        file.duplicate().get(bytes);
        for (ModelSource source : sources()) {
            Optional<ModelFile> model = source.convert(name, bytes);
            if (model.isPresent()) {
                return model.get();
            }
        }
        throw new WeightsException(
                "it is no model file of jlic's; PyTorch checkpoints need the artifact jlic-compressai");
    }

    static ModelException unusable(String name, WeightsException cause) {
        return new ModelException("cannot use model " + name + ": " + cause.getMessage(), cause);
    }

    /** What to call it in messages: a built-in name or a path. */
    public String name() {
        return name;
    }

    /** The kind of network. */
    public Architecture architecture() {
        return architecture;
    }

    /** Its widths and depths. */
    public Dimensions dimensions() {
        return dimensions;
    }

    /** All tensors, by name. */
    public Map<String, StoredTensor> tensors() {
        return tensors;
    }

    /** The float weights alone, as training needs them. */
    public Map<String, StoredTensor> floats() {
        Map<String, StoredTensor> floats = new TreeMap<>(tensors);
        floats.values().removeIf(tensor -> !tensor.isFloating());
        return floats;
    }

    /** The first 32 bits of a SHA-256 of all that decoding depends on. */
    public int id() {
        return ids().value();
    }

    /** Its id in each format version. */
    public ModelId ids() {
        ModelId known = ids;
        if (known == null) {
            known = ModelId.of(architecture, dimensions, tensors);
            ids = known;
        }
        return known;
    }

    /** Whether it has a tune for the eye beside that for PSNR. */
    public boolean hasTunes() {
        return tunes;
    }

    /** Whether it serves every quality, rather than the one rate it was trained for. */
    public boolean variableRate() {
        return architecture.rate() instanceof Rate.Variable;
    }

    /** A model with the weights of its convolutions in 16 bits. It has another id. */
    public ModelFile halved() throws ModelException {
        Map<String, StoredTensor> floats = floats();
        floats.replaceAll((tensorName, tensor) -> tensorName.endsWith(".weight") ? tensor.halved() : tensor);
        return of(name, architecture, dimensions, floats);
    }

    /** Writes it as safetensors, leaving the stream open. */
    public void writeTo(OutputStream out) throws IOException {
        write(tensors, out);
    }

    /** Writes it without the integers of its entropy network, which are derived again whenever it is read. */
    public void writeFloatsTo(OutputStream out) throws IOException {
        Map<String, StoredTensor> given = new TreeMap<>(tensors);
        given.keySet().removeIf(ModelFile::isInteger);
        write(given, out);
    }

    private void write(Map<String, StoredTensor> chosen, OutputStream out) throws IOException {
        new Safetensors(chosen, Map.of(ARCHITECTURE_KEY, architecture.name(), DIMENSIONS_KEY, dimensions.toString()))
                .writeTo(out);
    }

    private static boolean isInteger(String tensor) {
        return tensor.startsWith(FixedPoint.PREFIX);
    }

    private static void requireFinite(String name, StoredTensor tensor) {
        if (!tensor.isFloating()) {
            return;
        }
        for (float value : tensor.toFloats()) {
            if (!Float.isFinite(value)) {
                throw new WeightsException("tensor " + name + " holds a value that is not a number");
            }
        }
    }
}
