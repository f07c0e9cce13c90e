package io.github.jlic.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.Tune;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.quality.Distortion;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.coding.Quality;
import io.github.jlic.models.latent.RateEstimate;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.tensor.Autograd;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.train.optim.TensorStore;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectiveTest {
    private static final List<String> ONE_OF_EACH_KIND = List.of(
            "a_lapped.weight",
            "a_fine.0.spatial.weight",
            "a_merge.weight",
            "hyper_in.weight",
            "z_log_scale",
            "hyper_up.weight",
            "passes.2.head.weight",
            "passes.1.embed.weight",
            "passes.3.mix.expand.weight",
            "low_mean.weight",
            "neighbours.1.weight",
            "correction.weight",
            "steps.3.weight",
            "conditions",
            "s_coarse.0.project.bias",
            "s_lapped.weight");

    private static ModelFile model;

    @BeforeAll
    static void read() throws IOException {
        model = ModelFile.builtIn();
    }

    /** With noise in place of rounding the loss is smooth, so its slope along the gradient is the gradient's norm. */
    @ParameterizedTest
    @CsvSource({"MSE, 64, false", "MSE, 64, true", "MS_SSIM, 176, false", "SSIMULACRA2, 80, false"})
    void gradientsMatchFiniteDifferences(Recipe.Metric metric, int side, boolean collect) throws IOException {
        Picture crop = Fixtures.photo().crop(200, 100, side, side);
        Map<String, float[]> gradients =
                evaluate(model.floats(), crop, metric, RateEstimate.Mode.NOISE, 40, (outcome, parameters) -> {
                    for (int i = 0; collect && i < 3; i++) {
                        System.gc();
                    }
                    Autograd.backward(outcome.loss());
                    Map<String, float[]> all = new HashMap<>();
                    parameters
                            .variables()
                            .forEach((name, variable) ->
                                    Autograd.gradient(variable).ifPresent(g -> all.put(name, g.toArray())));
                    return all;
                });

        for (String name : metric == Recipe.Metric.MSE
                ? ONE_OF_EACH_KIND
                : metric == Recipe.Metric.MS_SSIM
                        ? List.of("s_lapped.weight")
                        : List.of("s_lapped.weight", "look_colour", "look_gains", "look_steps")) {
            float[] gradient = gradients.get(name);
            double squaredNorm = 0;
            for (float value : gradient) {
                squaredNorm += value * value;
            }
            // Small enough to stay linear, and large enough to rise above the rounding of the loss.
            double change = metric == Recipe.Metric.MSE ? 1e-4 : 2e-3;
            double rise = lossAfter(name, gradient, change / squaredNorm, crop, metric)
                    - lossAfter(name, gradient, -change / squaredNorm, crop, metric);
            assertThat(rise / 2).as(name).isCloseTo(change, withinPercentage(5));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {15, 45, 75})
    void theEstimatedRateIsThatOfARealFile(int quality) throws IOException {
        Picture crop = Fixtures.photo().crop(0, 0, 576, 384);
        double estimate = evaluate(
                model.floats(),
                crop,
                Recipe.Metric.MSE,
                RateEstimate.Mode.EXACT,
                Quality.step(quality),
                (outcome, _) -> outcome.bpp());

        try (Jlic jlic = Jlic.builder().model(model).open()) {
            double real = 8.0
                    * jlic.encode(crop, EncodeOptions.quality(quality).withTune(Tune.PSNR)).length
                    / crop.layout().pixels();
            assertThat(estimate).isCloseTo(real, withinPercentage(2));
        }
    }

    @Test
    void theMsSsimLossAgreesWithTheMeasure() throws IOException {
        Picture a = Fixtures.photo().crop(0, 0, 203, 181);
        Picture b = Fixtures.photo().crop(1, 0, 203, 181);

        double loss = Scope.call(() -> MsSsim.of(pixels(a), pixels(b)).item());

        assertThat(loss).isCloseTo(Distortion.between(a, b).msSsim().orElseThrow(), within(1e-4));
    }

    private static double lossAfter(
            String name, float[] direction, double distance, Picture crop, Recipe.Metric metric) {
        Map<String, StoredTensor> weights = model.floats();
        float[] values = weights.get(name).toFloats();
        for (int i = 0; i < values.length; i++) {
            values[i] += (float) (distance * direction[i]);
        }
        weights.put(name, StoredTensor.of(values, weights.get(name).lengths()));
        return evaluate(
                weights,
                crop,
                metric,
                RateEstimate.Mode.NOISE,
                40,
                (outcome, _) -> outcome.loss().item());
    }

    private static <T> T evaluate(
            Map<String, StoredTensor> weights,
            Picture crop,
            Recipe.Metric metric,
            RateEstimate.Mode mode,
            double step,
            BiFunction<Objective.Outcome, LiveParameters, T> read) {
        try (TensorStore store = new TensorStore(weights);
                Scope scope = new Scope()) {
            return scope.own(() -> {
                LiveParameters parameters = new LiveParameters(store, new Random(0));
                var network = model.architecture()
                        .buildConditional(model.dimensions(), Materials.floats(parameters, Floats.SINGLE));
                Objective objective =
                        new Objective(model.architecture().rate(), metric, 3, metric == Recipe.Metric.SSIMULACRA2);
                return read.apply(
                        objective.evaluate(network, pixels(crop), new double[] {step}, mode, new Random(1), scope),
                        parameters);
            });
        }
    }

    private static Tensor pixels(Picture picture) {
        return Tensor.ofInterleaved(
                picture.readRgb(0, 0, picture.width(), picture.height()),
                new Extent(1, 3, picture.height(), picture.width()));
    }
}
