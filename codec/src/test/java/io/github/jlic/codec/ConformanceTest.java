package io.github.jlic.codec;

import static io.github.jlic.codec.TestPictures.largestDifference;
import static io.github.jlic.codec.TestPictures.photo;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.testing.ChildJvm;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files that every decoder must read. docs/format.md says how to make them anew. */
class ConformanceTest extends WithCodec {
    static final Path FOLDER = Path.of(System.getProperty("jlic.root"), "conformance");

    static Stream<String> names() {
        return Stream.of(
                "pixel",
                "rgb",
                "grey-alpha-16",
                "levels",
                "repeats",
                "palette",
                "reduced",
                "learned",
                "learned-grey-16",
                "learned-everything");
    }

    @BeforeAll
    static void regenerateIfAsked() throws IOException {
        String regenerate = System.getProperty("jlic.regenerate", "");
        for (String name : names().toList()) {
            if (regenerate.equals("all") || (!regenerate.isEmpty() && name.startsWith(regenerate))) {
                byte[] file = JLIC.encode(source(name), EncodeOptions.quality(isLossy(name) ? 50 : 100));
                Path png = FOLDER.resolve(name + ".png");
                Files.write(FOLDER.resolve(name + ".jlic"), file);
                Files.deleteIfExists(png);
                Pictures.write(isLossy(name) ? JLIC.decodePicture(file) : source(name), png);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("names")
    void decodesToTheExpectedPixels(String name) throws IOException {
        Path file = FOLDER.resolve(name + ".jlic");
        Path png = FOLDER.resolve(name + ".png");
        JlicInfo info = JlicInfo.read(file);
        Picture decoded = JLIC.decodePicture(Files.readAllBytes(file));

        assertThat(info.lossless()).isEqualTo(!isLossy(name));
        assertThat(info.modelId().isPresent()).isEqualTo(name.startsWith("learned"));
        assertThat(info.corrected()).isEqualTo(name.equals("learned-everything"));
        assertThat(decoded.metadata()).isEqualTo(source(name).metadata());
        assertThat(largestDifference(Pictures.read(png), decoded)).isLessThanOrEqualTo(tolerance(info));
    }

    @Test
    void anOldCpuDecodesTheSame(@TempDir Path folder) throws Exception {
        Picture large = TestPictures.stripedPhoto(new PictureLayout(700, 300, false, true, 8), 90, 70);
        Files.write(folder.resolve("large.jlic"), JLIC.encode(large, EncodeOptions.quality(90)));
        List<String> files =
                new ArrayList<>(List.of(folder.resolve("large.jlic").toString()));
        for (String name : names().toList()) {
            files.add(Files.copy(FOLDER.resolve(name + ".jlic"), folder.resolve(name + ".jlic"))
                    .toString());
        }

        ChildJvm.OLD_CPU.run(Decoder.class, files.toArray(String[]::new));

        for (String file : files) {
            byte[] bytes = Files.readAllBytes(Path.of(file));
            assertThat(largestDifference(JLIC.decodePicture(bytes), Pictures.read(Path.of(file + ".png"))))
                    .as(file)
                    .isLessThanOrEqualTo(tolerance(JlicInfo.read(bytes)));
        }
    }

    private static boolean isLossy(String name) {
        return name.startsWith("learned") || name.equals("reduced");
    }

    private static int tolerance(JlicInfo info) {
        return info.modelId().isEmpty() ? 0 : info.layout().maxSample() / 255;
    }

    private static Picture source(String name) {
        byte[] xmp = "<x:xmpmeta xmlns:x='adobe:ns:meta/'/>%200s".formatted("").getBytes(StandardCharsets.UTF_8);
        return switch (name) {
            case "pixel" -> photo(1, 1);
            case "rgb" -> photo(260, 12);
            case "grey-alpha-16" -> photo(new PictureLayout(33, 21, true, true, 16));
            case "levels" -> {
                int[] samples = TestPictures.samples(photo(32, 32));
                yield TestPictures.paint(
                        new PictureLayout(32, 32, false, false, 16),
                        (x, y, channel) -> 257 * samples[3 * (32 * y + x) + channel]);
            }
            case "repeats" -> {
                int[] samples = TestPictures.samples(photo(23, 19));
                yield TestPictures.paint(
                        PictureLayout.rgb(100, 70),
                        (x, y, channel) ->
                                x > 80 ? x + 2 * y * channel : samples[3 * (y % 19 * 23 + x % 23) + channel]);
            }
            case "palette" -> TestPictures.text(new PictureLayout(300, 60, false, true, 8));
            case "reduced" -> TestPictures.rings(PictureLayout.rgb(100, 80));
            case "learned" -> photo(75, 50);
            case "learned-grey-16" -> photo(new PictureLayout(40, 40, true, false, 16));
            case "learned-everything" ->
                TestPictures.stripedPhoto(new PictureLayout(48, 40, false, true, 8), 8, 20)
                        .withMetadata(Metadata.NONE.with(Metadata.Kind.XMP, xmp));
            default -> throw new IllegalArgumentException(name);
        };
    }

    /** Writes a PNG beside each file. */
    static final class Decoder {
        private Decoder() {}

        public static void main(String[] files) throws IOException {
            try (Jlic jlic = Jlic.open()) {
                for (String file : files) {
                    Pictures.write(jlic.decodePicture(Files.readAllBytes(Path.of(file))), Path.of(file + ".png"));
                }
            }
        }
    }
}
