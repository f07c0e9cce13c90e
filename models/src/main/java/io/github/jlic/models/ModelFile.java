package io.github.jlic.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jlic.models.checkpoint.Checkpoint;
import io.github.jlic.models.lapped.LappedArchitecture;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.FixedPoint;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.Safetensors;
import io.github.jlic.models.weights.Sha256;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import io.github.jlic.models.zoo.Zoo;
import io.github.jlic.models.zoo.ZooModel;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A finished model on the Java heap: float weights, and the integers of its entropy network. Immutable. Reading one
 * needs the engine only if the file has no integers yet.
 */
public final class ModelFile {
    /** The name of the model that ships with jlic. */
    public static final String DEFAULT_NAME = "default";

    private static final long MAX_BYTES = 1L << 30;
    private static final String ARCHITECTURE_KEY = "architecture";
    private static final String DIMENSIONS_KEY = "shape";

    private static SoftReference<@Nullable ModelFile> builtIn = new SoftReference<>(null);

    private final String name;
    private final Architecture architecture;
    private final Dimensions dimensions;
    private final Map<String, StoredTensor> tensors;
    private final int id;

    private ModelFile(
            String name, Architecture architecture, Dimensions dimensions, Map<String, StoredTensor> tensors) {
        this.name = name;
        this.architecture = architecture;
        this.dimensions = dimensions;
        this.tensors = Collections.unmodifiableMap(new TreeMap<>(tensors));
        this.id = hash(architecture, this.tensors);
    }

    /** The model that ships with jlic. */
    public static synchronized ModelFile builtIn() throws ModelException {
        ModelFile kept = builtIn.get();
        if (kept == null) {
            kept = readBuiltIn();
            builtIn = new SoftReference<>(kept);
        }
        return kept;
    }

    private static ModelFile readBuiltIn() throws ModelException {
        try (InputStream in = ModelFile.class.getResourceAsStream(DEFAULT_NAME + ".safetensors")) {
            if (in == null) {
                throw new IOException("it is not on the class path");
            }
            return parse(DEFAULT_NAME, in.readAllBytes());
        } catch (IOException e) {
            throw new ModelException("cannot read the built-in model: " + e.getMessage(), e);
        }
    }

    /** The built-in model of this name, else the model in this file, else the zoo's if it has been pulled. */
    public static ModelFile named(String nameOrPath) throws ModelException {
        if (nameOrPath.equals(DEFAULT_NAME)) {
            return builtIn();
        }
        try {
            Path file = Path.of(nameOrPath);
            Optional<ZooModel> listed = Files.isRegularFile(file) ? Optional.empty() : ZooModel.named(nameOrPath);
            return listed.isPresent() ? read(nameOrPath, Zoo.standard().pulled(listed.get())) : read(file);
        } catch (InvalidPathException e) {
            throw new ModelException("model " + nameOrPath + " not found: " + e.getReason(), e);
        }
    }

    /** The model in a safetensors file or a PyTorch checkpoint. */
    public static ModelFile read(Path file) throws ModelException {
        return read(file.toString(), file);
    }

    private static ModelFile read(String name, Path file) throws ModelException {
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
        return parse(name, bytes);
    }

    /** Finishes a model: derives the integers of its entropy network from float weights. */
    public static ModelFile of(
            String name, Architecture architecture, Dimensions dimensions, Map<String, StoredTensor> floats)
            throws ModelException {
        Engine.require();
        Map<String, StoredTensor> tensors = new TreeMap<>(floats);
        try {
            floats.forEach(ModelFile::requireFinite);
            EntropyArithmetic entropy = FixedPoint.deriving(tensors, architecture.fractionBits());
            Materials materials = new Materials(new StoredParameters(floats), Floats.SINGLE, Floats.SINGLE, entropy);
            Scope.run(() -> architecture.build(dimensions, materials));
        } catch (WeightsException e) {
            throw unusable(name, e);
        }
        return new ModelFile(name, architecture, dimensions, tensors);
    }

    private static ModelFile parse(String name, byte[] bytes) throws ModelException {
        try {
            if (!Safetensors.recognises(bytes)) {
                return StateDict.toModel(name, Checkpoint.tensors(bytes));
            }
            Safetensors file = Safetensors.parse(bytes);
            String shape = file.metadata().get(DIMENSIONS_KEY);
            if (shape == null) {
                return StateDict.toModel(name, file.tensors());
            }
            Architecture architecture =
                    Architecture.named(file.metadata().getOrDefault(ARCHITECTURE_KEY, LappedArchitecture.NAME));
            boolean finished = file.tensors().keySet().stream().anyMatch(ModelFile::isInteger);
            return finished
                    ? new ModelFile(name, architecture, Dimensions.parse(shape), file.tensors())
                    : of(name, architecture, Dimensions.parse(shape), file.tensors());
        } catch (WeightsException e) {
            throw unusable(name, e);
        }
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
        floats.values().removeIf(tensor -> tensor.type() != StoredTensor.Type.F32);
        return floats;
    }

    /** The first 32 bits of a SHA-256 of all that decoding depends on. */
    public int id() {
        return id;
    }

    /** Whether it serves every quality, rather than the one rate it was trained for. */
    public boolean variableRate() {
        return architecture.rate() instanceof Rate.Variable;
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
        if (tensor.type() != StoredTensor.Type.F32) {
            return;
        }
        for (float value : tensor.toFloats()) {
            if (!Float.isFinite(value)) {
                throw new WeightsException("tensor " + name + " holds a value that is not a number");
            }
        }
    }

    private static int hash(Architecture architecture, Map<String, StoredTensor> tensors) {
        MessageDigest digest = Sha256.start();
        digest.update((architecture.name() + "\n").getBytes(UTF_8));
        tensors.forEach((name, tensor) -> {
            // Float weights that have integer counterparts play no part in decoding.
            if (!architecture.isEncoderOnly(name) && !tensors.containsKey(FixedPoint.PREFIX + name)) {
                digest.update((name + " " + tensor.type() + " " + tensor.shape() + "\n").getBytes(UTF_8));
                digest.update(tensor.bytes());
            }
        });
        return ByteBuffer.wrap(digest.digest()).getInt();
    }
}
