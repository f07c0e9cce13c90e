package io.github.jlic.codec;

import static io.github.jlic.codec.TestPictures.largestDifference;
import static io.github.jlic.codec.TestPictures.photo;
import static io.github.jlic.codec.TestPictures.psnr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.models.coding.Quality;
import io.github.jlic.testing.SharedData;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JlicTest extends WithCodec {
    @Test
    void codesAnImageThroughStreams() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        JLIC.encode(TestPictures.PHOTO.toImage(), EncodeOptions.DEFAULT, out);
        BufferedImage decoded = JLIC.decode(new ByteArrayInputStream(out.toByteArray()));

        assertThat(psnr(TestPictures.PHOTO, Picture.of(decoded))).isGreaterThan(33);
        JlicInfo info = JlicInfo.read(out.toByteArray());
        assertThat(info.bitsPerPixel()).isLessThan(1.5);
        assertThat(info.quality()).hasValue(60);
        assertThat(info.modelId()).hasValue(JLIC.model().id());
        assertThat(info.corrected()).isFalse();
    }

    @Test
    void spends22BytesAroundTheStreamOfAPlainPicture() throws IOException {
        byte[] file = JLIC.encode(photo(256, 256), EncodeOptions.quality(40));
        Content.Learned content = (Content.Learned) JlicFile.parse(file).content();
        assertThat(file.length - content.latents().streams().getFirst().remaining())
                .isEqualTo(22);
    }

    @ParameterizedTest
    @CsvSource({"1,1", "2,1", "1,70", "15,17", "16,16", "65,63", "700,3"})
    void codesAnySize(int width, int height) throws IOException {
        Picture picture = photo(width, height);
        for (int quality : new int[] {0, 70}) {
            Picture decoded = roundTrip(picture, quality);
            assertThat(decoded.layout()).isEqualTo(picture.layout());
            assertThat(TestPictures.worstWindow(picture, decoded, 64, 0)).isLessThan(Quality.step(quality) / 2);
        }
        assertThat(largestDifference(picture, roundTrip(picture, 100))).isZero();
    }

    @Test
    void paddingCostsLittle() throws IOException {
        double even = JlicInfo.read(JLIC.encode(photo(512, 512), EncodeOptions.DEFAULT))
                .bitsPerPixel();
        double odd = JlicInfo.read(JLIC.encode(photo(513, 513), EncodeOptions.DEFAULT))
                .bitsPerPixel();
        assertThat(odd / even).isBetween(0.94, 1.06);
    }

    @ParameterizedTest
    @CsvSource({"true,false,8", "true,true,8", "false,true,8", "true,false,16", "false,false,16", "false,true,16"})
    void keepsGreyAlphaAndDepth(boolean grey, boolean alpha, int depth) throws IOException {
        PictureLayout layout = new PictureLayout(90, 70, grey, alpha, depth);
        Picture picture = photo(layout);
        byte[] file = JLIC.encode(picture, EncodeOptions.quality(80));
        Picture decoded = JLIC.decodePicture(file);

        assertThat(JlicInfo.read(file).lossless()).isFalse();
        assertThat(decoded.layout()).isEqualTo(layout);
        assertThat(psnr(picture, decoded)).isGreaterThan(36);
        if (alpha) {
            assertThat(TestPictures.alpha(decoded)).isEqualTo(TestPictures.alpha(picture));
        }
        if (depth == 16) {
            assertThat(Arrays.stream(TestPictures.samples(decoded)).distinct()).hasSizeGreaterThan(1000);
        }
        assertThat(largestDifference(picture, roundTrip(picture, 100))).isZero();
    }

    @Test
    void metadataTravelsAndIsCompressedWhereThatPays() throws IOException {
        byte[] random = new byte[500];
        new Random(5).nextBytes(random);
        Metadata metadata =
                Metadata.NONE.with(Metadata.Kind.XMP, "<x/>".repeat(5000).getBytes(StandardCharsets.UTF_8));
        for (Metadata.Kind kind : Metadata.Kind.values()) {
            metadata = kind == Metadata.Kind.XMP ? metadata : metadata.with(kind, random);
        }
        Picture picture = photo(40, 40);
        byte[] file = JLIC.encode(picture.withMetadata(metadata), EncodeOptions.DEFAULT);

        assertThat(JLIC.decodePicture(file).metadata()).isEqualTo(metadata);
        assertThat(JlicInfo.read(file).metadata()).isEqualTo(metadata);
        assertThat(file.length - JLIC.encode(picture, EncodeOptions.DEFAULT).length)
                .isLessThan((Metadata.Kind.values().length - 1) * 510 + 100);
    }

    @ParameterizedTest
    @ValueSource(ints = {60, 100})
    void decodesRegions(int quality) throws IOException {
        Picture picture = TestPictures.stripedPhoto(new PictureLayout(700, 290, false, true, 8), 230, 50);
        byte[] file = JLIC.encode(picture, EncodeOptions.quality(quality));
        Picture whole = JLIC.decodePicture(file);
        assertThat(JlicInfo.read(file).corrected()).isEqualTo(quality < 100);
        for (Rectangle r : List.of(new Rectangle(241, 245, 200, 30), new Rectangle(699, 289, 1, 1))) {
            assertThat(largestDifference(whole.crop(r.x, r.y, r.width, r.height), JLIC.decodePicture(file, r)))
                    .isLessThanOrEqualTo(quality < 100 ? 1 : 0);
        }
        assertThatIllegalArgumentException().isThrownBy(() -> JLIC.decode(file, new Rectangle(690, 0, 11, 1)));
        assertThatIllegalArgumentException().isThrownBy(() -> JLIC.decode(file, new Rectangle(5, 5, 0, 1)));
    }

    @ParameterizedTest
    @ValueSource(doubles = {10, 90, 99.99})
    void boundsTheErrorOfWhatTheModelCannotKeep(double quality) throws IOException {
        PictureLayout layout = PictureLayout.rgb(150, 130);
        for (Picture picture : List.of(TestPictures.stripedPhoto(layout, 37, 60), TestPictures.noise(layout))) {
            assertThat(TestPictures.worstWindow(picture, roundTrip(picture, quality), 64, 1))
                    .isLessThanOrEqualTo(Quality.step(quality) / 2);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 60, 100})
    void graphicsAreNoLargerThanTheirPng(int quality, @TempDir Path folder) throws IOException {
        PictureLayout layout = PictureLayout.rgb(300, 200);
        for (Picture picture : List.of(
                TestPictures.text(layout),
                TestPictures.text(new PictureLayout(24, 24, false, true, 8)),
                TestPictures.paint(layout, (x, y, channel) -> 200),
                TestPictures.paint(layout, (x, y, channel) -> channel == 2 * (x % 2) ? 255 : 0),
                TestPictures.paint(layout, (x, y, channel) -> (x / 40 + 3 * (y / 30)) % 5 * 77 * (channel + 1)))) {
            Path png = Files.createTempDirectory(folder, "").resolve("picture.png");
            Pictures.write(picture, png);
            int size = JLIC.encode(picture, EncodeOptions.quality(quality)).length;
            assertThat(size)
                    .isLessThan((int) Files.size(png))
                    .isLessThanOrEqualTo(JLIC.encode(picture, EncodeOptions.lossless()).length);
        }
    }

    @Test
    void losslessFilesNeedNoModel() throws IOException {
        try (Jlic jlic = Jlic.builder().model(Path.of("absent.safetensors")).open()) {
            Picture picture = photo(20, 20);
            assertThat(largestDifference(picture, jlic.decodePicture(jlic.encode(picture, EncodeOptions.lossless()))))
                    .isZero();
            assertFails(Reason.MODEL_UNAVAILABLE, "absent.safetensors", () -> jlic.encode(picture.toImage()));
        }
    }

    @Test
    void aFixedRateModelHasNoQuality() throws IOException {
        Path checkpoint = SharedData.path("reference/checkpoints/bmshj2018-factorized/checkpoint.pth.tar");
        Picture picture = photo(100, 80);
        try (Jlic fixed = Jlic.builder().model(checkpoint).threads(1).open()) {
            byte[] file = fixed.encode(picture, EncodeOptions.DEFAULT);
            assertThat(JlicInfo.read(file).quality()).isEmpty();
            assertThat(fixed.decodePicture(file).layout()).isEqualTo(picture.layout());
            assertFails(Reason.WRONG_MODEL, "%08x".formatted(fixed.model().id()), () -> JLIC.decode(file));
            assertFails(Reason.UNREACHABLE, "one rate", () -> fixed.encode(picture, EncodeOptions.quality(60)));
            assertFails(Reason.UNREACHABLE, "one rate", () -> fixed.encode(picture, EncodeOptions.size(900)));
        }
    }

    @Test
    void threadsShareOneCodec() throws Exception {
        List<Callable<Integer>> calls = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            Picture picture = photo(260 + i, 40 + 3 * i);
            int quality = 100 - i % 3 * 25;
            Picture alone = roundTrip(picture, quality);
            calls.add(() -> largestDifference(alone, roundTrip(picture, quality)));
        }
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try {
            for (Future<Integer> difference : threads.invokeAll(calls)) {
                assertThat(difference.get()).isLessThanOrEqualTo(1);
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void closingLetsACallInProgressFinish() throws IOException {
        Jlic jlic = Jlic.builder().model(JLIC.model()).threads(1).open();
        Picture picture = photo(80, 80);
        byte[] file = jlic.encode(picture, EncodeOptions.DEFAULT.withProgress(share -> jlic.close()));
        assertThat(psnr(picture, JLIC.decodePicture(file))).isGreaterThan(30);
        assertThatIllegalStateException().isThrownBy(() -> jlic.decode(file));
    }

    @Test
    void optionsCheckTheirRanges() {
        assertThatIllegalArgumentException().isThrownBy(() -> EncodeOptions.quality(100.5));
        assertThatIllegalArgumentException().isThrownBy(() -> EncodeOptions.quality(Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> EncodeOptions.size(0));
        assertThatIllegalArgumentException().isThrownBy(() -> EncodeOptions.psnr(Double.POSITIVE_INFINITY));
        assertThatIllegalArgumentException().isThrownBy(() -> EncodeOptions.DEFAULT.withEffort(10));
    }

    private static Picture roundTrip(Picture picture, double quality) throws IOException {
        return JLIC.decodePicture(JLIC.encode(picture, EncodeOptions.quality(quality)));
    }
}
