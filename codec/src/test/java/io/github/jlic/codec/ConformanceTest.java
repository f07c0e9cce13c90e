package io.github.jlic.codec;

import static io.github.jlic.codec.TestPictures.largestDifference;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.models.Engine;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.weights.Sha256;
import io.github.jlic.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Files that a release wrote, which every later one must read. */
class ConformanceTest extends WithCodec {
    static final Path FOLDER = Path.of(System.getProperty("jlic.root"), "conformance");

    private static final Jlic TORCH = Jlic.builder().engine(Engine.TORCH).open();

    @AfterAll
    static void closeTorch() {
        TORCH.close();
    }

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(FOLDER)) {
            return files.filter(file -> file.toString().endsWith(".jlic"))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void releasedFilesAreUnchanged() throws IOException {
        List<String> lines = Files.readAllLines(FOLDER.resolve("SHA256SUMS"));
        assertThat(lines).hasSizeGreaterThan(40);
        for (String line : lines) {
            String[] sumAndName = line.split("  ", -1);
            byte[] sum = Sha256.start().digest(Files.readAllBytes(FOLDER.resolve(sumAndName[1])));
            assertThat(HexFormat.of().formatHex(sum)).as(sumAndName[1]).isEqualTo(sumAndName[0]);
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void decodesToTheExpectedPixelsAndMetadata(Path file) throws IOException {
        Picture expected = Pictures.read(beside(file, ".png"));
        for (Engine engine : Engine.values()) {
            Picture decoded = decode(engine == Engine.JAVA ? JLIC : TORCH, engine, file);

            assertThat(decoded.metadata()).isEqualTo(expected.metadata());
            assertThat(largestDifference(expected, decoded)).isLessThanOrEqualTo(tolerance(file));
        }
    }

    static Stream<Arguments> otherMachines() {
        ChildJvm avx2 = new ChildJvm(
                List.of("--add-modules=jdk.incubator.vector", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:UseAVX=2"),
                Map.of());
        return Stream.of(
                arguments(Engine.TORCH, ChildJvm.OLD_CPU),
                arguments(Engine.JAVA, ChildJvm.OLD_CPU),
                arguments(Engine.JAVA, avx2));
    }

    @ParameterizedTest
    @MethodSource("otherMachines")
    void anotherCpuDecodesTheSame(Engine engine, ChildJvm machine, @TempDir Path folder) throws Exception {
        Picture large = TestPictures.stripedPhoto(new PictureLayout(700, 300, false, true, 8), 90, 70);
        List<Path> files = new ArrayList<>(files());
        files.add(Files.write(folder.resolve("large.jlic"), JLIC.encode(large, EncodeOptions.quality(90))));

        machine.run(
                Decoder.class,
                Stream.concat(Stream.of(engine, folder), files.stream())
                        .map(String::valueOf)
                        .toArray(String[]::new));

        for (Path file : files) {
            Picture there = Pictures.read(folder.resolve(files.indexOf(file) + ".png"));
            assertThat(largestDifference(decode(JLIC, Engine.JAVA, file), there))
                    .as("%s", file)
                    .isLessThanOrEqualTo(tolerance(file));
        }
    }

    /** With the model of the file's name, or else of its folder, if there is one. */
    private static Picture decode(Jlic builtIn, Engine engine, Path file) throws IOException {
        Path named = beside(file, ".safetensors");
        Path model = Files.exists(named) ? named : file.resolveSibling("model.safetensors");
        if (!Files.exists(model)) {
            return builtIn.decodePicture(Files.readAllBytes(file));
        }
        ModelFile own = ModelFile.read(model);
        try (Jlic jlic = Jlic.builder()
                .model(own)
                .engine(own.architecture().runsInJava() ? engine : Engine.TORCH)
                .threads(1)
                .open()) {
            return jlic.decodePicture(Files.readAllBytes(file));
        }
    }

    private static Path beside(Path file, String extension) {
        return file.resolveSibling(file.getFileName().toString().replace(".jlic", extension));
    }

    private static int tolerance(Path file) throws IOException {
        JlicInfo info = JlicInfo.read(file);
        return info.modelId().isEmpty() ? 0 : info.layout().maxSample() / 255;
    }

    /** Decodes the files after an engine and a folder into that folder, numbered from 0. */
    static final class Decoder {
        private Decoder() {}

        static void main(String[] arguments) throws IOException {
            Engine engine = Engine.valueOf(arguments[0]);
            try (Jlic jlic = Jlic.builder().engine(engine).open()) {
                for (int i = 2; i < arguments.length; i++) {
                    Pictures.write(
                            decode(jlic, engine, Path.of(arguments[i])), Path.of(arguments[1], (i - 2) + ".png"));
                }
            }
        }
    }
}
