package io.github.jlic.compressai.checkpoint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jlic.models.Model;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.compressai.Reference;
import io.github.jlic.models.compressai.Untrained;
import io.github.jlic.models.weights.Safetensors;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
    /** The pickle of <code>{"w": tensor}</code>, a view of four floats, up to its offset, shape and strides. */
    private static final String TENSOR = "\200\2}X\1\0\0\0wctorch._utils\n_rebuild_tensor_v2\n"
            + "((X\7\0\0\0storagectorch\nFloatStorage\nX\1\0\0\0000X\3\0\0\0cpuK\4tQ";

    private static final String TRANSPOSED = TENSOR + "K\0K\2K\2\206K\1K\2\206tRs";

    @TempDir
    Path folder;

    static List<Reference> references() {
        return Reference.all();
    }

    @ParameterizedTest
    @MethodSource("references")
    void readsEveryTensorOfEveryForm(Reference reference) throws IOException {
        Map<String, StoredTensor> tensors =
                Checkpoint.tensors(Files.readAllBytes(reference.file("checkpoint.pth.tar")));
        Map<String, JsonElement> keys = JsonParser.parseString(Files.readString(reference.file("keys.json")))
                .getAsJsonObject()
                .asMap();
        keys.values()
                .removeIf(key -> key.getAsJsonObject().get("shape").toString().equals("[0]"));
        assertThat(tensors).containsOnlyKeys(keys.keySet());
        tensors.forEach((name, tensor) -> {
            JsonObject expected = keys.get(name).getAsJsonObject();
            assertThat(tensor.lengths()).isEqualTo(new Gson().fromJson(expected.get("shape"), int[].class));
            double sum = tensor.type() == StoredTensor.Type.F32
                    ? IntStream.range(0, tensor.count())
                            .mapToDouble(tensor.floats()::get)
                            .sum()
                    : Arrays.stream(tensor.toInts()).asDoubleStream().sum();
            assertThat(sum).as(name).isCloseTo(expected.get("sum").getAsDouble(), within(1e-6));
        });
    }

    @Test
    void followsStridesAndIgnoresForeignObjects() throws IOException {
        String withOptions = TRANSPOSED + "X\1\0\0\0acargparse\nNamespace\n)\201}X\1\0\0\0bK\1sbs.";
        assertThat(Checkpoint.tensors(zip(withOptions)).get("w").toFloats()).containsExactly(1, 3, 2, 4);
    }

    @Test
    void callsNothing() throws IOException {
        Path made = folder.resolve("made");
        assertRefused(
                zip("\200\2cos\nmkdir\n(V" + made.toString().replace('\\', '/') + "\ntR."), "Python object (os.mkdir)");
        assertThat(made).doesNotExist();
        assertRefused(zip("\200\2cdecimal\nDecimal\n(V1\ntR."), "Python object (decimal.Decimal)");
        assertRefused(zip("(V1\nidecimal\nDecimal\n."), "which PyTorch does not write");
    }

    @Test
    void namesWhatIsWrong() throws IOException {
        assertRefused(new byte[0], "it is empty");
        assertRefused("version https://git-lfs".getBytes(UTF_8), "neither a safetensors file nor a PyTorch checkpoint");
        assertRefused(zip("\200\2]."), "no state dict");
        assertRefused(zip("\200\2}."), "no tensors");
        assertRefused(zip(TRANSPOSED + "."), "fit no known architecture; the first are w");
        assertRefused(zip(TENSOR + "K\1K\4\205K\1\205tRs."), "tensor w reaches beyond its data");
        assertRefused(zip(TENSOR + "K\0J\0\0\0\100\205K\0\205tRs."), "more than 1 GiB");
        assertRefused(zip("\200\2X\377\377\377\177."), "damaged or cut short");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bmshj2018-factorized", "bmshj2018-factorized-relu"})
    void damageIsNeverAnythingButAMessage(String architecture) throws IOException {
        byte[] whole = Files.readAllBytes(new Reference(architecture).file("checkpoint.pth.tar"));
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            byte[] cut = Arrays.copyOf(whole, 30 + random.nextInt(i % 2 == 0 ? 10_000 : whole.length - 30));
            assertThatThrownBy(() -> Checkpoint.tensors(cut)).hasMessageContaining("damaged or cut short");
            byte[] flipped = whole.clone();
            flipped[random.nextInt(10_000)] ^= (byte) (1 << random.nextInt(8));
            assertThat(catchThrowable(() -> Checkpoint.tensors(flipped)))
                    .matches(e -> e == null || e instanceof WeightsException);
        }
    }

    @Test
    void noticesAFlippedWeightInAZip() throws IOException {
        byte[] file = Files.readAllBytes(new Reference("mbt2018").file("checkpoint.pth.tar"));
        file[file.length / 2] ^= 1;
        assertRefused(file, "checksum");
    }

    @Test
    void refusesVariantsOfAKnownArchitecture() throws IOException {
        Map<String, StoredTensor> tensors =
                new Reference("mbt2018-mean").model().floats();
        tensors.put("gain", StoredTensor.of(new float[3], 3));
        assertRefused(stateDict(tensors), "resembles mbt2018-mean, which has no tensor gain");
        tensors.remove("g_s.2.weight");
        assertRefused(stateDict(tensors), "tensor g_s.2.weight is missing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bmshj2018-hyperprior          | {"N": 5, "M": 7}
            mbt2018                       | {"N": 9, "M": 5}
            cheng2020-attn                | {"N": 7}
            cheng2020-anchor-checkerboard | {"N": 5}
            elic2022-official             | {"N": 6, "groups": [2, 3, 1, 5], "channel_context": [7, 4]}
            elic2022-official             | {"N": 6, "groups": [4]}
            """)
    void findsOtherWidths(String architecture, String shape) throws IOException {
        ModelFile model = Untrained.model(architecture, shape);
        assertThat(read(stateDict(model.floats())).id()).isEqualTo(model.id());
    }

    @Test
    void aSavedModelIsTheSameWithOrWithoutItsIntegers() throws IOException {
        ModelFile model = new Reference("bmshj2018-hyperprior").model();
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        model.writeTo(whole);
        assertThat(read(whole.toByteArray()).tensors()).isEqualTo(model.tensors());
        ByteArrayOutputStream floats = new ByteArrayOutputStream();
        model.writeFloatsTo(floats);
        assertThat(Safetensors.parse(floats.toByteArray()).tensors().keySet())
                .noneMatch(name -> name.startsWith("exact."));
        assertThat(read(floats.toByteArray()).tensors()).isEqualTo(model.tensors());
    }

    @ParameterizedTest
    @CsvSource({
        "default, exact.y.thresholds, thresholds",
        "mbt2018, exact.gaussian.thresholds, thresholds",
        "mbt2018, exact.gaussian.tables, thresholds",
        "mbt2018, exact.entropy_bottleneck.tables, should be 16"
    })
    void refusesAModelWithTheWrongNumberOfTables(String name, String tensor, String cause) throws IOException {
        ModelFile model = name.equals("default") ? ModelFile.builtIn() : new Reference(name).model();
        Map<String, StoredTensor> tensors = new TreeMap<>(model.tensors());
        int[] values = tensors.get(tensor).toInts();
        int[] shorter = Arrays.copyOfRange(values, tensor.endsWith("tables") ? 2 + values[1] : 1, values.length);
        tensors.put(tensor, StoredTensor.of(shorter, shorter.length));
        ModelFile damaged = read(safetensors(
                tensors,
                Map.of(
                        "architecture",
                        model.architecture().name(),
                        "shape",
                        model.dimensions().toString())));
        assertThatThrownBy(() -> Model.load(damaged))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining(cause);
    }

    private void assertRefused(byte[] file, String cause) {
        assertThatThrownBy(() -> read(file)).isInstanceOf(ModelException.class).hasMessageContaining(cause);
    }

    private ModelFile read(byte[] file) throws IOException {
        return ModelFile.read(Files.write(folder.resolve("model"), file));
    }

    private static byte[] stateDict(Map<String, StoredTensor> tensors) throws IOException {
        return safetensors(tensors, Map.of());
    }

    private static byte[] safetensors(Map<String, StoredTensor> tensors, Map<String, String> metadata)
            throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new Safetensors(tensors, metadata).writeTo(bytes);
        return bytes.toByteArray();
    }

    private static byte[] zip(String pickle) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("m/data.pkl"));
            zip.write(pickle.getBytes(ISO_8859_1));
            zip.putNextEntry(new ZipEntry("m/data/0"));
            zip.write(ByteBuffer.allocate(16)
                    .put(StoredTensor.of(new float[] {1, 2, 3, 4}, 4).bytes())
                    .array());
        }
        return bytes.toByteArray();
    }
}
