package io.github.jlic.codec.compressai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.models.ModelFile;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CompressAiCodecTest {
    private static final Label LABEL = Label.parse("ms-ssim-8");

    static List<String> architectures() {
        return CompressAiFile.ARCHITECTURES;
    }

    @ParameterizedTest
    @MethodSource("architectures")
    void writesAndReadsCompressAisFiles(String architecture) throws IOException {
        try (CompressAiCodec codec = open(architecture)) {
            for (String example : List.of("even", "odd", "harsh")) {
                byte[] expected = Files.readAllBytes(reference(architecture, example + ".bin"));
                CompressAiFile file = CompressAiFile.parse(expected);
                Picture picture = Pictures.read(reference(architecture, example + ".png"));
                assertThat(codec.encode(picture, file.label()).toBytes()).isEqualTo(expected);

                int[] rounded = samples(codec.decode(file));
                int[] truncated = samples(Pictures.read(reference(architecture, example + ".decoded.png")));
                assertThat(IntStream.range(0, truncated.length)
                                .map(i -> rounded[i] - truncated[i])
                                .distinct())
                        .isSubsetOf(0, 1);
            }
        }
    }

    @Test
    void readsTheNumbersOfOlderReleasesButNotAnotherArchitecture() throws IOException {
        byte[] bytes = Files.readAllBytes(reference("mbt2018-mean", "harsh.bin"));
        try (CompressAiCodec codec = open("mbt2018-mean")) {
            int[] expected = samples(codec.decode(CompressAiFile.parse(bytes)));
            bytes[0] = 2;
            assertThat(samples(codec.decode(CompressAiFile.parse(bytes)))).isEqualTo(expected);
            bytes[0] = 5;
            assertThatThrownBy(() -> codec.decode(CompressAiFile.parse(bytes)))
                    .hasMessageContaining("written with cheng2020-anchor");
        }
    }

    @Test
    void refusesDamagedFiles() throws IOException {
        byte[] bytes = Files.readAllBytes(reference("mbt2018", "even.bin"));
        Random random = new Random(1);
        try (CompressAiCodec codec = open("mbt2018")) {
            for (int i = 0; i < 60; i++) {
                byte[] cut = Arrays.copyOf(bytes, i == 0 ? bytes.length + 1 : random.nextInt(bytes.length));
                assertThatThrownBy(() -> CompressAiFile.parse(cut)).isInstanceOf(CompressAiException.class);
                byte[] flipped = bytes.clone();
                flipped[i < 25 ? 2 + i : 27 + random.nextInt(bytes.length - 27)] ^= 0x40;
                assertThatThrownBy(() -> codec.decode(CompressAiFile.parse(flipped)))
                        .isInstanceOf(CompressAiException.class);
            }
        }
    }

    @Test
    void refusesTransparencyAndConvertsColours() throws IOException {
        try (CompressAiCodec codec = open("bmshj2018-factorized")) {
            Picture clear = Picture.blank(new PictureLayout(4, 4, false, true, 8));
            assertThatThrownBy(() -> codec.encode(clear, LABEL)).hasMessageContaining("transparency");

            Picture wide = Pictures.read(SharedData.path("data/formats/icc/coast_display_p3.jpg"))
                    .crop(0, 0, 64, 64);
            assertThat(CompressAiCodec.losses(wide)).anyMatch(loss -> loss.contains("converted to sRGB"));
            assertThat(codec.encode(wide, LABEL).toBytes())
                    .isNotEqualTo(codec.encode(wide.withMetadata(Metadata.NONE), LABEL)
                            .toBytes());

            Picture dot = Picture.blank(new PictureLayout(1, 1, true, false, 16));
            assertThat(codec.decode(codec.encode(dot, LABEL)).layout()).isEqualTo(PictureLayout.rgb(1, 1));
        }
    }

    @Test
    void namesTheZoosModel() throws IOException {
        byte[] bytes = Files.readAllBytes(reference("bmshj2018-factorized-relu", "harsh.bin"));
        bytes[1] = 0x17;
        assertThat(CompressAiFile.parse(bytes).zooModel()).isEqualTo("bmshj2018-factorized-" + LABEL);
        assertThatThrownBy(() -> CompressAiCodec.open(ModelFile.builtIn(), 1))
                .hasMessageContaining("no number for lapped");
    }

    private static int[] samples(Picture picture) {
        return picture.read(0, 0, picture.width(), picture.height());
    }

    private static CompressAiCodec open(String architecture) throws IOException {
        return CompressAiCodec.open(ModelFile.read(reference(architecture, "checkpoint.pth.tar")), 1);
    }

    private static Path reference(String architecture, String file) {
        return SharedData.path("reference/checkpoints/" + architecture + "/" + file);
    }
}
