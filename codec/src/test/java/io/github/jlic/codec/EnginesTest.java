package io.github.jlic.codec;

import static io.github.jlic.codec.TestPictures.largestDifference;
import static io.github.jlic.codec.TestPictures.photo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.models.BuiltInModel;
import io.github.jlic.models.Engine;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.layers.FixedPoint;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.tensor.Backends;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The Java engine against PyTorch. A stream that is read with other integers than it was written with fails to decode. */
class EnginesTest {
    private static final Jlic JAVA = Jlic.builder().engine(Engine.JAVA).open();
    private static final Jlic TORCH = Jlic.builder().engine(Engine.TORCH).open();

    @AfterAll
    static void close() {
        JAVA.close();
        TORCH.close();
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 60, LOOK", "37, 150, 5, LOOK", "130, 70, 99, LOOK", "700, 90, 60, PSNR", "90, 90, 99, PSNR"})
    void eachReadsWhatTheOtherWrites(int width, int height, int quality, Tune tune) throws IOException {
        Picture photo = photo(width, height);
        for (Jlic writer : List.of(JAVA, TORCH)) {
            byte[] file = writer.encode(photo, EncodeOptions.quality(quality).withTune(tune));
            assertThat(largestDifference(JAVA.decodePicture(file), TORCH.decodePicture(file)))
                    .isLessThanOrEqualTo(1);
        }
    }

    @ParameterizedTest
    @EnumSource(Tune.class)
    void javaAlsoServesModelsThatRound(Tune tune) throws IOException {
        Picture photo = photo(90, 70);
        for (BuiltInModel builtIn : BuiltInModel.all()) {
            ModelFile model = builtIn.read();
            Dimensions shape = model.dimensions().with(Dimensions.parse("{\"trellis\": false}"));
            ModelFile rounding = ModelFile.of("rounding", model.architecture(), shape, model.floats());
            try (Jlic java = Jlic.builder().model(rounding).engine(Engine.JAVA).open()) {
                byte[] file = java.encode(photo, EncodeOptions.DEFAULT.withTune(tune));
                assertThat(TestPictures.psnr(photo, java.decodePicture(file))).isGreaterThan(30);
            }
        }
    }

    @Test
    void bothDeriveTheSameIntegers() throws IOException {
        for (BuiltInModel builtIn : BuiltInModel.all()) {
            ModelFile model = builtIn.read();
            Map<String, StoredTensor> onTorch = model.floats();
            FixedPoint entropy =
                    FixedPoint.deriving(onTorch, model.architecture().fractionBits());
            Materials materials =
                    new Materials(new StoredParameters(model.floats()), Floats.SINGLE, Floats.SINGLE, entropy);
            Scope.run(Backends.training(), () -> model.architecture().build(model.dimensions(), materials));

            ModelFile inJava = ModelFile.of("derived", model.architecture(), model.dimensions(), model.floats());

            assertThat(inJava.tensors()).isEqualTo(onTorch);
        }
    }

    @Test
    void threadsWithinATileChangeNothing() throws IOException {
        Picture photo = photo(400, 330);
        try (Jlic one = Jlic.builder().threads(1).open();
                Jlic three = Jlic.builder().threads(3).open()) {
            byte[] file = one.encode(photo, EncodeOptions.DEFAULT);
            assertThat(three.encode(photo, EncodeOptions.DEFAULT)).isEqualTo(file);
            assertThat(largestDifference(one.decodePicture(file), three.decodePicture(file)))
                    .isZero();
        }
    }

    @Test
    void aChosenEngineIsNotReplaced() {
        assertThatThrownBy(() -> JAVA.encode(photo(64, 64), EncodeOptions.DEFAULT.withEffort(1)))
                .isInstanceOf(JlicException.class)
                .hasMessageContaining("no effort above 0");
    }

    @Test
    void withoutPyTorchOnlyASearchFails() throws Exception {
        ProcessBuilder child = ChildJvm.PLAIN.command(WithoutPyTorch.class).redirectErrorStream(true);
        List<String> command = child.command();
        int classPath = command.indexOf("-cp") + 1;
        command.set(
                classPath,
                String.join(
                        File.pathSeparator,
                        Stream.of(command.get(classPath).split(File.pathSeparator))
                                .filter(entry -> !entry.matches(".*\\b(djl|jlic-torch|torch.(target|src))\\b.*"))
                                .toList()));
        Process process = child.start();

        assertThat(process.inputReader().readAllAsString()).contains("decoded 64", "io.github.jlic:jlic-torch");
        assertThat(process.waitFor()).isZero();
    }

    static final class WithoutPyTorch {
        private WithoutPyTorch() {}

        static void main() throws IOException {
            try (Jlic jlic = Jlic.open()) {
                Picture photo = Pictures.read(Path.of(System.getProperty("jlic.root"), "samples", "coffee.png"))
                        .crop(0, 0, 64, 64);
                System.out.println("decoded "
                        + jlic.decodePicture(jlic.encode(photo, EncodeOptions.DEFAULT))
                                .width());
                jlic.encode(photo, EncodeOptions.DEFAULT.withEffort(1));
            } catch (JlicException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
