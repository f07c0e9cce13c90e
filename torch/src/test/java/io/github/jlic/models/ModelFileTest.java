package io.github.jlic.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.testing.ChildJvm;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFileTest {
    private static ModelFile builtIn;

    @TempDir
    Path folder;

    /** Prints the id of the built-in weights when their integers are derived afresh. */
    public static void main(String[] arguments) throws ModelException {
        read();
        System.out.println("id " + finish(builtIn.floats()).id());
    }

    @BeforeAll
    static void read() throws ModelException {
        builtIn = ModelFile.builtIn();
    }

    @Test
    void anotherCpuDerivesTheStoredIntegers() throws IOException, InterruptedException {
        assertThat(ChildJvm.OLD_CPU.run(ModelFileTest.class)).contains("id " + builtIn.id());
    }

    @Test
    void theIdDependsOnTheDecoderAlone() throws ModelException {
        assertThat(scaling("a_merge.weight", 2).id()).isEqualTo(builtIn.id());
        assertThat(scaling("hyper_in.bias", 2).id()).isEqualTo(builtIn.id());
        assertThat(scaling("s_split.weight", 2).id()).isNotEqualTo(builtIn.id());
        assertThat(scaling("passes.3.head.bias", 2).id()).isNotEqualTo(builtIn.id());
    }

    @Test
    void theIdCoversTheShapeThatDecodingNeeds() throws ModelException {
        assertThat(reshaped("{\"analysis_blocks\": [1, 1]}").id()).isEqualTo(builtIn.id());
        ModelFile shallow = reshaped("{\"synthesis_blocks\": [1, 1]}");
        assertThat(shallow.id()).isNotEqualTo(builtIn.id());
        assertThat(shallow.ids().inVersionOne()).isEqualTo(builtIn.ids().inVersionOne());
    }

    @Test
    void aModelThatItsIntegersCannotHoldIsRefused() throws ModelException {
        assertThat(RoundingCost.of(builtIn)).isBetween(-0.01, 0.01);
        // The same function in floats, with values in between that are too small to count.
        Map<String, StoredTensor> floats = builtIn.floats();
        for (String name : List.copyOf(floats.keySet())) {
            if (name.contains("mix.expand") || name.endsWith("mix.project.weight")) {
                scale(floats, name, name.contains("expand") ? 1f / 512 : 512);
            }
        }
        assertThatThrownBy(() -> RoundingCost.requireSmall(finish(floats)))
                .hasMessageContaining("more bits than in floats");
    }

    private static ModelFile reshaped(String changes) throws ModelException {
        return ModelFile.of(
                "reshaped",
                builtIn.architecture(),
                builtIn.dimensions().with(Dimensions.parse(changes)),
                builtIn.tensors());
    }

    @Test
    void aWrittenModelReadsBack() throws IOException {
        ModelFile copy =
                ModelFile.named(Files.write(folder.resolve("copy"), bytes()).toString());

        assertThat(copy.tensors()).isEqualTo(builtIn.tensors());
        assertThat(copy.dimensions()).hasToString(builtIn.dimensions().toString());
    }

    @Test
    void damagedFilesNameTheirCause() throws IOException {
        byte[] whole = bytes();
        assertRefused(Arrays.copyOf(whole, 5000), "cut short");
        assertRefused(Arrays.copyOf(whole, whole.length - 1), "cut short");
        assertRefused(new byte[0], "model");
        whole[9] = '?';
        assertRefused(whole, "header is damaged");
        assertThatThrownBy(() -> ModelFile.named("no-such-model")).hasMessageContaining("not found");
    }

    @Test
    void unusableWeightsAreNamed() {
        Map<String, StoredTensor> floats = builtIn.floats();
        floats.remove("correction.bias");

        assertThatThrownBy(() -> finish(floats)).hasMessageContaining("correction.bias is missing");
        assertThatThrownBy(() -> scaling("s_split.weight", Float.NaN)).hasMessageContaining("s_split.weight");
    }

    private void assertRefused(byte[] content, String cause) throws IOException {
        Path file = Files.write(folder.resolve("damaged.safetensors"), content);
        assertThatThrownBy(() -> ModelFile.read(file))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining(cause);
    }

    private static byte[] bytes() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        builtIn.writeTo(out);
        return out.toByteArray();
    }

    private static ModelFile scaling(String tensor, float factor) throws ModelException {
        Map<String, StoredTensor> floats = builtIn.floats();
        scale(floats, tensor, factor);
        return finish(floats);
    }

    private static void scale(Map<String, StoredTensor> floats, String tensor, float factor) {
        float[] values = floats.get(tensor).toFloats();
        for (int i = 0; i < values.length; i++) {
            values[i] *= factor;
        }
        floats.put(tensor, StoredTensor.of(values, floats.get(tensor).lengths()));
    }

    private static ModelFile finish(Map<String, StoredTensor> floats) throws ModelException {
        return ModelFile.of("changed", builtIn.architecture(), builtIn.dimensions(), floats);
    }
}
