package io.github.jlic.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.quality.Curve;
import io.github.jlic.models.Architecture;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.Rate;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.torch.TorchBackend;
import io.github.jlic.train.data.Crops;
import io.github.jlic.train.optim.Optimiser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainerTest {
    private static final Trainer.Listener SILENT = new Trainer.Listener() {};

    @TempDir
    Path folder;

    private Path images;

    @BeforeEach
    void cutImages() throws IOException {
        images = Fixtures.squares(folder.resolve("images"), 8, 192);
    }

    @ParameterizedTest
    @CsvSource({"SOAP, false", "ADAM, true"})
    void aShortRunWritesABetterModelThatCodes(Optimiser.Kind optimiser, boolean noise) throws IOException {
        Path model = folder.resolve("model");
        int tensors = TorchBackend.liveTensors();

        Trainer.Result result = trainer(model, SILENT)
                .train(Fixtures.TINY, Fixtures.recipe(100, optimiser, noise))
                .orElseThrow();

        assertThat(Validation.isBetter(result.curve(), result.history().startingCurve()))
                .isTrue();
        assertThat(result.worse()).isFalse();
        assertThat(TorchBackend.liveTensors()).isEqualTo(tensors);
        assertThat(Checkpoint.beside(model)).doesNotExist();
        assertThat(Files.readAllLines(LogFiles.beside(model).table())).hasSize(3);
        assertThat(LogFiles.beside(model).plot()).isNotEmptyFile();
        try (Jlic jlic = Jlic.builder().model(model).open()) {
            assertThat(jlic.decode(jlic.encode(Fixtures.photo().toImage())).getWidth())
                    .isEqualTo(600);
        }
    }

    @Test
    void aResumedRunEndsWithTheWeightsOfAnUnbrokenOne() throws IOException {
        Recipe recipe = Fixtures.recipe(48, Optimiser.Kind.SOAP, false);
        Path unbroken = folder.resolve("unbroken");
        Path broken = folder.resolve("broken");
        trainer(unbroken, SILENT).train(Fixtures.TINY, recipe);

        assertThat(trainer(broken, stoppingAt(13)).train(Fixtures.TINY, recipe)).isEmpty();
        assertThat(trainer(broken, stoppingAt(43)).resume(Checkpoint.read(Checkpoint.beside(broken))))
                .isEmpty();
        assertThat(broken).doesNotExist();
        trainer(broken, SILENT).resume(Checkpoint.read(Checkpoint.beside(broken)));

        assertThat(broken).hasSameBinaryContentAs(unbroken);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lapped-adam", "fixed-rate-soap"})
    void theCheckpointsOfTheFirstReleaseResumeAndFinish(String name) throws IOException {
        Checkpoint frozen =
                Checkpoint.read(Path.of(System.getProperty("jlic.root"), "conformance/v1", name + ".checkpoint"));
        Path model = folder.resolve("model");

        Trainer.Result result = trainer(model, SILENT)
                .resume(frozen.with(changed(frozen.recipe(), "steps", 10)))
                .orElseThrow();

        assertThat(result.history().steps()).isEqualTo(10);
        assertThat(result.skippedSteps()).isZero();
        assertThat(result.worse()).isFalse();
        assertThat(ModelFile.read(model).floats().keySet())
                .isEqualTo(frozen.state().weights().keySet());
    }

    @Test
    void aResumedRunRefusesWhatCannotChange() throws IOException {
        Recipe recipe = changed(Fixtures.recipe(9, Optimiser.Kind.ADAM, false), "crop", 176);
        Checkpoint checkpoint = stoppedAfterOneStep(recipe);

        Map.of("seed", 8, "metric", "MS_SSIM", "level", 4, "optimiser", "SOAP")
                .forEach((setting, value) -> assertThatThrownBy(() -> checkpoint.with(changed(recipe, setting, value)))
                        .hasMessageContaining("cannot change its " + setting));
        checkpoint.requireStart(Fixtures.TINY);
        checkpoint.requireShape(Dimensions.parse("{\"state\": 16}"));
        assertThatThrownBy(() -> checkpoint.requireShape(Dimensions.parse("{\"state\": 8}")))
                .hasMessageContaining("its shape");
        assertThatThrownBy(() -> checkpoint.requireStart(Start.from(ModelFile.builtIn())))
                .hasMessageContaining("its starting model");
        Path others = Fixtures.squares(folder.resolve("others"), 1, 180);
        assertThatThrownBy(() ->
                        new Trainer(images, others, folder.resolve("model"), 1, Device.CPU, SILENT).resume(checkpoint))
                .hasMessageContaining("its held-out images");
    }

    @Test
    void aWorseModelSaysSoReplacesNothingAndKeepsItsCheckpoint() throws IOException {
        Checkpoint spoilt =
                withSynthesisTimes(0.5f, stoppedAfterOneStep(Fixtures.recipe(9, Optimiser.Kind.ADAM, false)));
        Path model = Files.writeString(folder.resolve("model"), "the better one");

        Trainer.Result result = trainer(model, SILENT).resume(spoilt).orElseThrow();

        assertThat(result.worse()).isTrue();
        assertThat(model).hasContent("the better one");
        assertThat(ModelFile.read(result.file()).variableRate()).isTrue();
        assertThat(Checkpoint.beside(model)).exists();
    }

    @ParameterizedTest
    @CsvSource({"1e30, cannot code", "NaN, diverged"})
    void aBrokenModelIsNotWritten(float gain, String cause) throws IOException {
        Checkpoint broken =
                withSynthesisTimes(gain, stoppedAfterOneStep(Fixtures.recipe(9, Optimiser.Kind.ADAM, false)));
        Path model = folder.resolve("model");

        assertThatThrownBy(() -> trainer(model, SILENT).resume(broken))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(cause);

        assertThat(model).doesNotExist();
        assertThat(Checkpoint.read(Checkpoint.beside(model)).state().isFinite()).isTrue();
    }

    @Test
    void singlePointsAreJudgedByTheLevelThatWasAimedFor() throws IOException {
        Rate fixed = Architecture.named("mbt2018-mean").rate();
        var small = List.of(new Curve.Point(0.2, 28));
        var fine = List.of(new Curve.Point(1.2, 37));
        Recipe recipe = Fixtures.recipe(1, Optimiser.Kind.ADAM, true);

        assertThat(new Validation(List.of(), changed(recipe, "level", 1), 1).isWorse(fixed, fine, small))
                .isTrue();
        assertThat(new Validation(List.of(), changed(recipe, "level", 8), 1).isWorse(fixed, fine, small))
                .isFalse();
    }

    @Test
    void addedBlocksStartAsTheIdentityAndWidthsCannotChange() throws IOException {
        Start trained = Start.from(ModelFile.builtIn());
        Start deeper = trained.reshaped(Dimensions.parse("{\"synthesis_blocks\": [12, 4]}"));
        Validation validation = new Validation(
                List.of(Fixtures.photo().crop(0, 0, 64, 64)), Fixtures.recipe(1, Optimiser.Kind.ADAM, false), 1);

        ModelFile grown = ModelFile.of(
                "grown", deeper.architecture(), deeper.dimensions(), deeper.weights(List.of(), 64, new Random(0)));

        assertThat(validation.curve(grown)).isEqualTo(validation.curve(ModelFile.builtIn()));
        assertThat(grown.tensors().get("s_fine.11.gain"))
                .isEqualTo(grown.tensors().get("s_fine.0.gain"));
        assertThatThrownBy(() -> trainer(folder.resolve("model"), SILENT)
                        .train(
                                trained.reshaped(Dimensions.parse("{\"state\": 64}")),
                                Fixtures.recipe(1, Optimiser.Kind.ADAM, false)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("not change its widths");
    }

    @Test
    void aModelWhoseShapeLacksTheTrellisCanGainIt() {
        Start prototype = new Start(Fixtures.TINY.architecture(), Dimensions.parse("{\"state\": 16}"), Map.of());

        assertThat(prototype.dimensions().isOn("trellis")).isFalse();
        assertThat(prototype
                        .reshaped(Dimensions.parse("{\"trellis\": true}"))
                        .dimensions()
                        .isOn("trellis"))
                .isTrue();
        assertThatThrownBy(() -> prototype.reshaped(Dimensions.parse("{\"trelis\": true}")))
                .hasMessageContaining("no \"trelis\"");
        assertThatThrownBy(() -> Dimensions.parse("{\"trellis\": 1}").isOn("trellis"))
                .hasMessageContaining("true or false");
    }

    @Test
    void aStepThatIsNotFiniteChangesNothing() throws IOException {
        Random random = new Random(0);
        var pool = List.of(Fixtures.photo());
        var state = new Checkpoint.State(
                Fixtures.TINY.weights(pool, 64, random), Map.of(), Map.of(), new Learner.Counters(0, 0, 0));
        float[] crops = new Crops(64, 0).batch(pool, 4, random);
        crops[100] = Float.NaN;

        try (Learner learner = new Learner(
                new Checkpoint(
                        Fixtures.TINY.architecture(),
                        Fixtures.TINY.dimensions(),
                        Fixtures.recipe(1, Optimiser.Kind.SOAP, false),
                        state,
                        new History(0, 0, List.of(), List.of())),
                2,
                Device.CPU)) {
            assertThat(learner.step(crops, 0.01, random)).isEmpty();
            assertThat(learner.state()).isEqualTo(state);
        }
    }

    @Test
    void threadsThatShareABatchFindTheGradientOfTheWhole() throws IOException {
        var pool = List.of(Fixtures.photo());
        var state = new Checkpoint.State(
                Fixtures.TINY.weights(pool, 64, new Random(0)), Map.of(), Map.of(), new Learner.Counters(0, 0, 0));
        var start = new Checkpoint(
                Fixtures.TINY.architecture(),
                Fixtures.TINY.dimensions(),
                Fixtures.recipe(1, Optimiser.Kind.ADAM, false),
                state,
                new History(0, 0, List.of(), List.of()));
        float[] crops = new Crops(64, 0).batch(pool, 4, new Random(0));

        try (Learner alone = new Learner(start, 1, Device.CPU);
                Learner shared = new Learner(start, 2, Device.CPU)) {
            double loss = alone.step(crops, 0.01, new Random(1)).orElseThrow().loss();

            // Only the hyper-latent's noise differs.
            assertThat(shared.step(crops, 0.01, new Random(1)).orElseThrow().loss())
                    .isCloseTo(loss, withinPercentage(1));
            assertThat(shared.state().counters().usualNorm())
                    .isCloseTo(alone.state().counters().usualNorm(), withinPercentage(1));
        }
    }

    @Test
    void aDamagedCheckpointIsRefusedByName() throws IOException {
        Path file = Files.write(folder.resolve("model.checkpoint"), new byte[100]);

        assertThatThrownBy(() -> Checkpoint.read(file))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("model.checkpoint");
    }

    private Checkpoint stoppedAfterOneStep(Recipe recipe) throws IOException {
        Path model = folder.resolve("model");
        trainer(model, stoppingAt(1)).train(Fixtures.TINY, recipe);
        return Checkpoint.read(Checkpoint.beside(model));
    }

    private static Recipe changed(Recipe recipe, String setting, Object value) {
        var gson = new Gson();
        JsonObject settings = gson.toJsonTree(recipe).getAsJsonObject();
        settings.add(setting, gson.toJsonTree(value));
        return gson.fromJson(settings, Recipe.class);
    }

    /** The end of a run in which the weights of the synthesis went wrong. */
    private static Checkpoint withSynthesisTimes(float gain, Checkpoint sound) {
        Map<String, StoredTensor> weights = new HashMap<>(sound.state().weights());
        weights.replaceAll((name, tensor) -> {
            float[] values = tensor.toFloats();
            for (int i = 0; name.startsWith("s_") && i < values.length; i++) {
                values[i] *= gain;
            }
            return StoredTensor.of(values, tensor.lengths());
        });
        var state =
                new Checkpoint.State(weights, Map.of(), Map.of(), sound.state().counters());
        Recipe ended = changed(sound.recipe(), "steps", sound.history().steps());
        return new Checkpoint(sound.architecture(), sound.dimensions(), ended, state, sound.history(), sound.origin());
    }

    private Trainer trainer(Path model, Trainer.Listener listener) {
        return new Trainer(images, null, model, 1, Device.CPU, listener);
    }

    private static Trainer.Listener stoppingAt(int step) {
        return new Trainer.Listener() {
            private boolean reached;

            @Override
            public void progress(History.Row latest, double done, Duration left) {
                reached = latest.step() == step;
            }

            @Override
            public boolean shouldStop() {
                return reached;
            }
        };
    }
}
