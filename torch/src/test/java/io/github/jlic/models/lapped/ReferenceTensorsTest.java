package io.github.jlic.models.lapped;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.jlic.models.Conditions;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.Network;
import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.latent.RateEstimate;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.Safetensors;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.testing.Differences;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The float path against the tensors of its definition in PyTorch. */
class ReferenceTensorsTest {
    private static ModelFile model;
    private static Map<String, StoredTensor> reference;

    @BeforeAll
    static void read() throws IOException {
        model = ModelFile.read(SharedData.path("model/start.safetensors"));
        reference = Safetensors.parse(Files.readAllBytes(SharedData.path("model/reference/tensors.safetensors")))
                .tensors();
    }

    @Test
    void theTransformsMatch() {
        Scope.run(() -> {
            Network network = network();
            assertClose(network.analysis().apply(tensor("x")), "y");
            assertClose(network.synthesis().apply(tensor("y_hat")), "x_hat");
        });
    }

    @Test
    void theLatentCodecMatches() {
        try (Scope scope = new Scope()) {
            Scope.run(() -> {
                RateEstimate estimate = new RateEstimate(RateEstimate.Mode.EXACT, new Random(0), scope);
                List<float[]> blocks = new ArrayList<>();
                Quantiser watched = (Latent residuals, Distribution distribution) -> {
                    if (blocks.isEmpty()) {
                        assertClose(residuals.known(), "z");
                    }
                    Tensor symbols = estimate.symbols(residuals, distribution);
                    blocks.add(symbols.toArray());
                    return symbols;
                };

                assertClose(network().latentCodec().code(Latent.of(tensor("y")), watched), "y_hat");

                assertThat(estimate.bits().item()).isCloseTo(tensor("bits").item(), withinPercentage(0.01));
                for (int group = 0; group < 5; group++) {
                    assertThat(Differences.largest(
                                    interleaveHalves(blocks.get(1 + 2 * group), blocks.get(2 + 2 * group)),
                                    reference.get("group" + group + ".symbols").toFloats()))
                            .isZero();
                }
            });
        }
    }

    @Test
    void theTuneForTheEyeMatches() throws IOException {
        ModelFile tuned = ModelFile.read(SharedData.path("model/tuned.safetensors"));
        Map<String, StoredTensor> expected = Safetensors.parse(
                        Files.readAllBytes(SharedData.path("model/reference/tuned.safetensors")))
                .tensors();
        try (Scope scope = new Scope()) {
            Scope.run(() -> {
                Network network = tuned.architecture()
                        .buildConditional(
                                tuned.dimensions().with(Dimensions.parse("{\"trellis\": false}")),
                                Materials.floats(new StoredParameters(tuned.tensors()), Floats.SINGLE))
                        .given(Conditions.of(true, 42));
                Tensor pixels = Tensor.of(
                        expected.get("pixels").floats(), expected.get("pixels").lengths());
                RateEstimate estimate = new RateEstimate(RateEstimate.Mode.EXACT, new Random(0), scope);
                Tensor decoded = network.roundTrip(pixels.plus(-116).times(1.0 / 42), estimate)
                        .times(42)
                        .plus(116);
                assertThat(Differences.largest(
                                decoded.toArray(), expected.get("decoded").toFloats()))
                        .isLessThan(0.02f);
                assertThat(estimate.bits().item())
                        .isCloseTo(expected.get("bits").toFloats()[0], withinPercentage(0.01));
            });
        }
    }

    /** The reference latent is 12 wide and 8 high. */
    private static float[] interleaveHalves(float[] anchors, float[] others) {
        float[] whole = new float[2 * anchors.length];
        for (int i = 0; i < whole.length; i++) {
            whole[i] = ((i / 12 + i) % 2 == 0 ? anchors : others)[i / 2];
        }
        return whole;
    }

    private static Network network() {
        return model.architecture()
                .build(model.dimensions(), Materials.floats(new StoredParameters(model.tensors()), Floats.SINGLE));
    }

    private static Tensor tensor(String name) {
        return Tensor.of(reference.get(name).floats(), reference.get(name).lengths());
    }

    private static void assertClose(Tensor actual, String name) {
        assertThat(actual.shape()).isEqualTo(reference.get(name).lengths());
        assertThat(Differences.largest(actual.toArray(), reference.get(name).toFloats()))
                .as(name)
                .isLessThan(5e-4f);
    }
}
