package io.github.jlic.models.compatible;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.entropy.compressai.Cdf;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.Network;
import io.github.jlic.models.compressai.Pixels;
import io.github.jlic.models.compressai.Reference;
import io.github.jlic.models.latent.FactorisedPrior;
import io.github.jlic.models.latent.Hyperprior;
import io.github.jlic.models.latent.LatentCodec;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.testing.Differences;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CompatibleCoderTest {
    static List<Reference> references() {
        return Reference.all();
    }

    @ParameterizedTest
    @MethodSource("references")
    void makesAndReadsCompressAisStreams(Reference reference) throws IOException {
        assertThat(reference.model().architecture().name()).isEqualTo(reference.architecture());
        try (CompatibleCoder coder = CompatibleCoder.load(reference.model(), 1)) {
            for (String example : Reference.CASES) {
                Pixels picture = reference.picture(example);
                List<byte[]> streams = coder.encode(picture.width, picture.height, picture);
                assertThat(streams.stream().map(HexFormat.of()::formatHex))
                        .as(example)
                        .containsExactly(
                                new Gson().fromJson(reference.expected(example).get("strings_hex"), String[].class));

                Pixels decoded = picture.blank();
                coder.decode(picture.width, picture.height, streams, decoded);
                float[] planar = Scope.call(() -> decoded.tensor().toArray());
                for (int i = 0; i < planar.length; i++) {
                    planar[i] = Math.max(0, Math.min(planar[i], 1));
                }
                assertThat(Differences.largest(
                                planar, reference.tensors(example).get("x_hat").toFloats()))
                        .isLessThan(1e-5f);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("references")
    void usesTheSameFactorisedTables(Reference reference) throws IOException {
        ModelFile model = reference.model();
        StoredParameters stored = new StoredParameters(model.tensors());
        List<Cdf> tables = Scope.call(() -> {
            LatentCodec codec = model.architecture()
                    .build(model.dimensions(), Materials.floats(stored, Floats.SINGLE))
                    .latentCodec();
            return ChannelTables.of(stored, (FactorisedPrior) (codec instanceof Hyperprior h ? h.hyperCodec() : codec));
        });
        Map<String, StoredTensor> expected = new TreeMap<>();
        reference.tensors("bottleneck_tables").forEach((name, tensor) -> expected.put("t._" + name, tensor));
        assertThat(tables)
                .isEqualTo(StoredTables.of(new StoredParameters(expected), "t", tables.size())
                        .orElseThrow());
    }

    @Test
    void makesTheSameGaussianTables() throws IOException {
        JsonObject json = JsonParser.parseString(
                        Files.readString(SharedData.path("reference/rans/gaussian_table.json")))
                .getAsJsonObject();
        Gson gson = new Gson();
        int[][] rows = gson.fromJson(json.get("cdfs"), int[][].class);
        int[] offsets = gson.fromJson(json.get("offsets"), int[].class);
        ScaleTables made = ScaleTables.of(new StoredParameters(Map.of()));
        assertThat(made.tables())
                .isEqualTo(IntStream.range(0, rows.length)
                        .mapToObj(i -> new Cdf(offsets[i], rows[i]))
                        .toList());
        JsonObject probes = json.getAsJsonObject("index_probes");
        assertThat(made.choose(gson.fromJson(probes.get("scales"), float[].class)))
                .isEqualTo(gson.fromJson(probes.get("indexes"), int[].class));
    }

    @Test
    void refusesWhenFloatsChooseAnotherTable() throws IOException {
        Reference reference = new Reference("mbt2018");
        ModelFile model = reference.model();
        Pixels picture = reference.picture("even");
        List<byte[]> streams;
        try (CompatibleCoder coder = CompatibleCoder.load(model, 1)) {
            streams = coder.encode(picture.width, picture.height, picture);
        }
        Map<String, StoredTensor> nudged = model.floats();
        float[] bias = nudged.get("entropy_parameters.4.bias").toFloats();
        for (int scale = 0; scale < bias.length / 2; scale++) {
            bias[scale] += 1e-3f;
        }
        nudged.put("entropy_parameters.4.bias", StoredTensor.of(bias, bias.length));
        Pixels decoded = picture.blank();
        try (CompatibleCoder coder =
                CompatibleCoder.load(ModelFile.of("other", model.architecture(), model.dimensions(), nudged), 1)) {
            assertThatThrownBy(() -> coder.decode(picture.width, picture.height, streams, decoded))
                    .isInstanceOf(CorruptStreamException.class);
        }
        assertThat(decoded.values).containsOnly(0);
    }

    @ParameterizedTest
    @MethodSource("references")
    void piecesWithTheArchitecturesHaloEqualTheWhole(Reference reference) throws IOException {
        ModelFile file = reference.model();
        Pixels picture = new Pixels(1024, 64);
        Random random = new Random(1);
        for (int i = 0; i < picture.values.length; i++) {
            picture.values[i] = random.nextInt(256);
        }
        PaddedPicture canvas = new PaddedPicture(
                picture.width, picture.height, file.architecture().halo());
        Scope.run(() -> {
            Network network = file.architecture()
                    .build(file.dimensions(), Materials.floats(new StoredParameters(file.tensors()), Floats.SINGLE));
            Tensor latent = network.analysis().apply(picture.tensor());
            assertThat(Differences.largest(
                            canvas.analyse(network.analysis(), picture).toArray(), latent.toArray()))
                    .isLessThan(1e-3f);
            Pixels pieces = picture.blank();
            canvas.synthesise(network.synthesis(), latent, pieces);
            assertThat(Differences.largest(
                            pieces.values,
                            network.synthesis().apply(latent).times(255).toInterleaved()))
                    .isLessThan(1e-2f);
        });
    }
}
