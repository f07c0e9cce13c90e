package io.github.jlic.train;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.JlicInfo;
import io.github.jlic.codec.compressai.CompressAiCodec;
import io.github.jlic.codec.compressai.Label;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.quality.Distortion;
import io.github.jlic.models.Architecture;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.Safetensors;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.testing.SharedData;
import io.github.jlic.train.optim.Optimiser;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.ServiceLoader;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTrainingTest {
    private static final Recipe RECIPE =
            new Recipe(0, 40, Recipe.Metric.MSE, 3, true, Optimiser.Kind.ADAM, 0.02, 2, 64, 0, 100, 7);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bmshj2018-factorized          | {"N": 8, "M": 8}
            bmshj2018-factorized-relu     | {"N": 8, "M": 8}
            bmshj2018-hyperprior          | {"N": 8, "M": 8}
            mbt2018-mean                  | {"N": 8, "M": 8}
            mbt2018                       | {"N": 8, "M": 8}
            cheng2020-anchor              | {"N": 8}
            cheng2020-attn                | {"N": 16}
            cheng2020-anchor-checkerboard | {"N": 8}
            elic2022-official             | {"N": 16, "groups": [4, 12], "channel_context": [8, 8]}
            """)
    void everyTensorLearnsAndTheResultCodes(String name, String shape) throws IOException {
        Start start = Start.scratch(Architecture.named(name)).reshaped(Dimensions.parse(shape));
        Random random = new Random(1);
        Map<String, StoredTensor> first = start.weights(List.of(), RECIPE.crop(), random);
        Checkpoint.State state = new Checkpoint.State(first, Map.of(), Map.of(), new Learner.Counters(0, 0, 0));
        History history = new History(0, 0, List.of(), List.of());
        float[] crops = Fixtures.photo().readRgb(200, 100, RECIPE.crop(), RECIPE.batch() * RECIPE.crop());
        Map<String, StoredTensor> last;
        try (Learner learner = new Learner(
                new Checkpoint(start.architecture(), start.dimensions(), RECIPE, state, history), 1, Device.CPU)) {
            double[] losses = new double[10];
            Arrays.setAll(
                    losses,
                    step -> learner.step(crops, 4e-3, random).orElseThrow().loss());
            assertThat(losses[losses.length - 1]).isLessThan(0.9 * losses[0]);
            last = learner.state().weights();
        }
        assertThat(first.keySet().stream().filter(tensor -> first.get(tensor).equals(last.get(tensor))))
                .isEmpty();
        assertCodes(ModelFile.of(name, start.architecture(), start.dimensions(), last));
    }

    @Test
    void fineTuningDropsACheckpointsTables() throws IOException {
        ModelFile checkpoint =
                ModelFile.read(SharedData.path("reference/checkpoints/bmshj2018-hyperprior/checkpoint.pth.tar"));
        assertThat(checkpoint.tensors().keySet()).anyMatch(name -> name.endsWith("._quantized_cdf"));

        train(Start.from(checkpoint));

        ModelFile tuned = ModelFile.read(folder.resolve("model"));
        assertThat(tuned.tensors().keySet())
                .noneMatch(name -> name.endsWith("._quantized_cdf") || name.endsWith(".quantiles"));
        Picture picture = Fixtures.photo().crop(200, 100, 128, 128);
        try (CompressAiCodec codec = CompressAiCodec.open(tuned, 1)) {
            Picture decoded = codec.decode(codec.encode(picture, Label.of(tuned)));
            assertThat(Distortion.psnr(Distortion.between(picture, decoded).mse()))
                    .isGreaterThan(12);
        }
    }

    @Test
    void theExampleInTheManualCompilesTrainsAndCodes() throws IOException {
        String page = Files.readString(Path.of(System.getProperty("jlic.root"), "docs/architectures.md"));
        int begin = page.indexOf("package example;");
        Path source =
                Files.writeString(folder.resolve("Blocks.java"), page.substring(begin, page.indexOf("```", begin)));
        Path classes = folder.resolve("classes");
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(services.resolve(Architecture.class.getName()), "example.Blocks\n");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), source.toString()))
                .isZero();

        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            Architecture blocks = ServiceLoader.load(Architecture.class, loader).stream()
                    .map(ServiceLoader.Provider::get)
                    .filter(architecture -> architecture.name().equals("blocks"))
                    .findFirst()
                    .orElseThrow();
            Trainer.Result result = train(Start.scratch(blocks));
            assertThat(Validation.isBetter(result.curve(), result.history().startingCurve()))
                    .isTrue();
            Map<String, StoredTensor> saved = Safetensors.parse(Files.readAllBytes(folder.resolve("model")))
                    .tensors();
            assertCodes(ModelFile.of("blocks", blocks, blocks.defaultDimensions(), saved));
        }
    }

    private Trainer.Result train(Start start) throws IOException {
        Path images = Fixtures.squares(folder.resolve("images"), 4, 128);
        return new Trainer(images, null, folder.resolve("model"), 1, Device.CPU, new Trainer.Listener() {})
                .train(start, RECIPE)
                .orElseThrow();
    }

    /** With a search too, which takes gradients through the same network. */
    private static void assertCodes(ModelFile model) throws IOException {
        Picture picture = Fixtures.photo().crop(200, 100, 100, 70);
        try (Jlic jlic = Jlic.builder().model(model).threads(1).open()) {
            byte[] file = jlic.encode(picture, EncodeOptions.DEFAULT.withEffort(1));
            assertThat(JlicInfo.read(file).lossless()).isFalse();
            assertThat(jlic.decodePicture(file).layout()).isEqualTo(picture.layout());
        }
    }
}
