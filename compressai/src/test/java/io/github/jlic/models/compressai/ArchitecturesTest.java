package io.github.jlic.models.compressai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.jlic.models.Complexity;
import io.github.jlic.models.Conditions;
import io.github.jlic.models.Model;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.Network;
import io.github.jlic.models.coding.Reconstruction;
import io.github.jlic.models.coding.Settings;
import io.github.jlic.models.coding.TileGrid;
import io.github.jlic.models.coding.TiledCoder;
import io.github.jlic.models.compatible.CompatibleCoder;
import io.github.jlic.models.latent.Autoregressive;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.GaussianConditional;
import io.github.jlic.models.latent.Hyperprior;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.parallel.Workers;
import io.github.jlic.testing.ChildJvm;
import io.github.jlic.testing.Differences;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitecturesTest {
    static List<Reference> references() {
        return Reference.all();
    }

    /** Rounds, and keeps what it sees: the hyperprior's block first, if there is one. */
    private static final class Recorder implements Quantiser {
        final List<float[]> bits = new ArrayList<>();
        final List<float[]> scales = new ArrayList<>();
        final List<float[]> means = new ArrayList<>();

        @Override
        public Tensor symbols(Latent residuals, Distribution distribution) {
            Tensor symbols = residuals.known().round();
            if (distribution instanceof GaussianConditional.Scaled gaussian) {
                scales.add(gaussian.scales().toArray());
            }
            bits.add(distribution.bits(symbols).toArray());
            return symbols;
        }

        @Override
        public Tensor symbols(Latent latent, Tensor predicted, Distribution distribution) {
            if (distribution instanceof GaussianConditional.Scaled) {
                means.add(predicted.toArray());
            }
            return Quantiser.super.symbols(latent, predicted, distribution);
        }
    }

    @Test
    void allNineAreRegistered() {
        assertThat(Reference.all()).hasSize(9);
    }

    @ParameterizedTest
    @MethodSource("references")
    void floatsMatchCompressAi(Reference reference) throws IOException {
        ModelFile model = reference.model();
        for (String example : List.of("even", "harsh")) {
            Map<String, StoredTensor> expected = reference.tensors(example);
            Pixels picture = reference.picture(example);
            Scope.run(() -> {
                Network network = floats(model);
                Tensor latent = network.analysis().apply(picture.tensor());
                assertThat(Differences.largest(
                                latent.toArray(), expected.get("y").toFloats()))
                        .isLessThan(5e-4f);
                Recorder recorder = new Recorder();
                Tensor decoded = network.latentCodec().code(Latent.of(latent), recorder);
                if (expected.containsKey("z")) {
                    assertSameValues(likelihoods(recorder.bits.subList(0, 1)), expected.get("z_likelihoods"), 1e-5);
                    recorder.bits.remove(0);
                }
                boolean standsIn = network.latentCodec() instanceof Hyperprior h && h.main() instanceof Autoregressive;
                if (standsIn) {
                    // Its first block is the free stand-in, and real coding sees other neighbours than this pass does.
                    recorder.bits.remove(0);
                } else {
                    assertThat(Differences.largest(
                                    decoded.toArray(), expected.get("y_hat").toFloats()))
                            .isLessThan(5e-4f);
                    if (!recorder.scales.isEmpty()) {
                        assertSameValues(
                                recorder.scales.stream().flatMapToDouble(ArchitecturesTest::doubles),
                                expected.get("scales"),
                                1e-3);
                    }
                    if (!recorder.means.isEmpty()) {
                        assertSameValues(
                                recorder.means.stream().flatMapToDouble(ArchitecturesTest::doubles),
                                expected.get("means"),
                                5e-4);
                    }
                }
                assertSameValues(likelihoods(recorder.bits), expected.get("y_likelihoods"), 1e-4);
            });
        }
    }

    @ParameterizedTest
    @MethodSource("references")
    void integersCostUnderOnePercentAndDecodeToWhatTheEncoderSaw(Reference reference) throws IOException {
        Pixels picture = Pixels.read(SharedData.path("data/kodak/kodim05.png")).crop(384, 256);
        long floatBytes;
        try (CompatibleCoder coder = CompatibleCoder.load(reference.model(), 1)) {
            floatBytes = size(coder.encode(picture.width, picture.height, picture));
        }
        try (Model model = Model.load(reference.model())) {
            assertThat(size(roundTrip(model, picture))).isLessThan((long) (1.01 * floatBytes));
            for (int[] size : new int[][] {{1, 1}, {20, 90}, {93, 67}}) {
                roundTrip(model, picture.crop(size[0], size[1]));
            }
        }
    }

    @Test
    void anOldCpuDerivesTheSameIntegersAndReadsTheSameStreams(@TempDir Path folder) throws Exception {
        List<String> arguments = new ArrayList<>();
        StringBuilder expected = new StringBuilder();
        for (String architecture :
                List.of("bmshj2018-hyperprior", "mbt2018", "cheng2020-anchor-checkerboard", "elic2022-official")) {
            Reference reference = new Reference(architecture);
            Pixels picture = reference.picture("even");
            try (Model model = Model.load(reference.model())) {
                Path stream = Files.write(
                        folder.resolve(reference.architecture()),
                        roundTrip(model, picture).get(0));
                arguments.addAll(List.of(reference.file("checkpoint.pth.tar").toString(), stream.toString()));
                expected.append(reference.model().id()).append(System.lineSeparator());
            }
        }
        assertThat(ChildJvm.OLD_CPU.run(Decoder.class, arguments.toArray(String[]::new)))
                .isEqualTo(expected.toString());
    }

    /** Prints the id of each checkpoint, and fails if the stream named behind it does not decode to its end. */
    public static final class Decoder {
        public static void main(String[] arguments) throws IOException {
            for (int i = 0; i < arguments.length; i += 2) {
                try (Model model = Model.load(ModelFile.read(Path.of(arguments[i])))) {
                    Pixels picture = new Pixels(192, 128);
                    List<ByteBuffer> streams = List.of(ByteBuffer.wrap(Files.readAllBytes(Path.of(arguments[i + 1]))));
                    new TiledCoder(model, new Workers(1))
                            .decode(
                                    new TileGrid(picture.width, picture.height),
                                    Conditions.of(false, 1),
                                    streams,
                                    picture.all(),
                                    picture);
                    System.out.println(model.file().id());
                }
            }
        }

        private Decoder() {}
    }

    @Test
    void countsParametersAndWork() throws IOException {
        Complexity census = Complexity.of(new Reference("bmshj2018-factorized-relu").model());
        // N = 20 and M = 24; a density has 58 parameters.
        int weights = 25 * (3 * 20 + 2 * 20 * 20 + 20 * 24);
        assertThat(census.parameters()).isEqualTo(2 * weights + 6 * 20 + 24 + 3 + 58 * 24);
        double work = 25 * (3 * 20 / 4.0 + 400 / 16.0 + 400 / 64.0 + 20 * 24 / 256.0) / 1000;
        assertThat(census.analysis()).isCloseTo(work, within(1e-9));
        assertThat(census.synthesis()).isCloseTo(work, within(1e-9));
        assertThat(census.entropyDecoding()).isZero();
    }

    private static List<byte[]> roundTrip(Model model, Pixels picture) {
        TiledCoder coder = new TiledCoder(model, new Workers(1));
        Pixels promised = picture.blank();
        List<byte[]> streams = coder.encode(
                new TileGrid(picture.width, picture.height),
                picture,
                new Settings(false, 1),
                new Reconstruction(promised, false));
        Pixels decoded = picture.blank();
        coder.decode(
                new TileGrid(picture.width, picture.height),
                Conditions.of(false, 1),
                streams.stream().map(ByteBuffer::wrap).toList(),
                picture.all(),
                decoded);
        assertThat(Differences.largest(decoded.values, promised.values)).isZero();
        return streams;
    }

    private static Network floats(ModelFile model) {
        return model.architecture()
                .build(model.dimensions(), Materials.floats(new StoredParameters(model.tensors()), Floats.SINGLE));
    }

    /** Codecs differ in the order of their blocks, so values are compared sorted. The streams check the order. */
    private static void assertSameValues(DoubleStream actual, StoredTensor expected, double tolerance) {
        double[] sorted = actual.sorted().toArray();
        float[] values = new float[sorted.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) sorted[i];
        }
        float[] wanted = expected.toFloats();
        Arrays.sort(wanted);
        assertThat((double) Differences.largest(values, wanted)).isLessThan(tolerance);
    }

    private static DoubleStream likelihoods(List<float[]> bits) {
        return bits.stream().flatMapToDouble(ArchitecturesTest::doubles).map(b -> Math.pow(2, -b));
    }

    private static DoubleStream doubles(float[] values) {
        return IntStream.range(0, values.length).mapToDouble(i -> values[i]);
    }

    private static long size(List<byte[]> streams) {
        return streams.stream().mapToLong(stream -> stream.length).sum();
    }
}
