package io.github.jlic.bench.codecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.github.jlic.bench.Fixtures;
import io.github.jlic.bench.codecs.Coder.RoundTrip;
import io.github.jlic.codec.Tune;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.quality.Distortion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodecsTest {
    private static final Picture PICTURE = Fixtures.waves(131, 97, 0);

    @TempDir
    Path folder;

    private final List<Coder> used = new ArrayList<>();

    @AfterEach
    void closeCoders() {
        used.forEach(Coder::close);
    }

    @ParameterizedTest
    @ValueSource(strings = {"jlic", "jpeg", "cjpeg", "webp", "avif", "jxl", "jpeg2000", "heif"})
    void theEndsOfTheSweepSpanLowAndHighQuality(String id) throws IOException {
        Fixtures.requireInstalled(id);
        Codec codec = Fixtures.codecs(folder, "", id).getFirst();
        List<String> settings = codec.settings();
        List<RoundTrip> ends = Stream.of(run(codec, settings.getFirst()), run(codec, settings.get(settings.size() - 1)))
                .sorted(Comparator.comparingLong(RoundTrip::bytes))
                .toList();
        assertThat(codec.version()).containsPattern("\\d");
        assertThat(ends.get(1).bytes()).isGreaterThan(2 * ends.getFirst().bytes());
        assertThat(psnr(ends.get(1))).isGreaterThan(36).isGreaterThan(psnr(ends.getFirst()) + 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"jlic", "jpeg", "cjpeg", "webp", "avif", "jxl", "jpeg2000", "heif"})
    void aTinyPictureComesBackAtItsSize(String id) throws IOException {
        Fixtures.requireInstalled(id);
        Codec codec = Fixtures.codecs(folder, "", id).getFirst();
        try (var source = new SourcePicture(PICTURE.crop(0, 0, 7, 1), folder);
                Coder coder = codec.coder()) {
            Picture decoded = coder.run(source, codec.settings().get(3)).decoded();
            assertThat(List.of(decoded.width(), decoded.height())).containsExactly(7, 1);
        }
        assertThatIOException().isThrownBy(() -> codec.withSettings(List.of("5O")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cjpeg", "webp", "avif", "heif"})
    void theLookHasFlagsOfItsOwnThatWork(String id) throws IOException {
        Fixtures.requireInstalled(id);
        Codec look = Fixtures.codecs(folder, "", Tune.LOOK, id).getFirst();
        Codec psnr = Fixtures.codecs(folder, "", Tune.PSNR, id).getFirst();
        String setting = look.settings().get(3);
        RoundTrip trip = run(look, setting);
        assertThat(psnr(trip)).isGreaterThan(30);
        assertThat(trip.bytes()).isNotEqualTo(run(psnr, setting).bytes());
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anEncoderThatRefusesItsFlagsGetsTheFallbackAndANote() throws IOException {
        String toml = """
                [mine]
                settings = [1]
                encode = '%s {input} {encoded}'
                fallback = 'cp -f {input} {encoded}'
                fallback-reason = 'it is old.'
                decode = 'cp {encoded} {output}'
                """;
        Codec old =
                Fixtures.codecs(folder, toml.formatted("cp --tune=iq"), "mine").getFirst();
        assertThat(old.note()).hasValue("mine is not at its best: it is old.");
        assertThat(old.facts().get("encode")).startsWith("cp -f");
        assertThat(psnr(run(old, "1"))).isInfinite();
        assertThat(Fixtures.codecs(folder, toml.formatted("cp"), "mine")
                        .getFirst()
                        .note())
                .isEmpty();
    }

    @Test
    void butteraugliFallsAsQualityRises() throws IOException {
        if (Butteraugli.installed().isEmpty()) {
            Fixtures.lacking(Butteraugli.MISSING);
        }
        Butteraugli butteraugli = Butteraugli.installed().orElseThrow();
        Codec jpeg = Fixtures.codecs(folder, "", "jpeg").getFirst();
        Picture tiny = PICTURE.crop(0, 0, 7, 20);
        try (var source = new SourcePicture(PICTURE, folder);
                var tinySource = new SourcePicture(tiny, folder)) {
            assertThat(butteraugli.between(source, run(jpeg, "10").decoded()).orElseThrow())
                    .isGreaterThan(2);
            assertThat(butteraugli.between(source, run(jpeg, "95").decoded()).orElseThrow())
                    .isBetween(0.1, 1.0);
            assertThat(butteraugli.between(source, PICTURE)).hasValue(0);
            assertThat(butteraugli.between(tinySource, tiny)).isEmpty();
        }
    }

    @Test
    void imageIoMatchesCjpegSoItsChromaAndTablesAreRight() throws IOException {
        Fixtures.requireInstalled("cjpeg");
        List<Codec> both = Fixtures.codecs(folder, "", "jpeg", "cjpeg");
        long program = run(both.get(1), "60").bytes();
        assertThat(run(both.getFirst(), "60").bytes()).isBetween(program * 98 / 100, program * 102 / 100);
    }

    @Test
    void pngIsLossless() throws IOException {
        Codec png = Fixtures.codecs(folder, "", "png").getFirst();
        assertThat(psnr(run(png, "9"))).isInfinite();
        assertThat(run(png, "9").bytes()).isLessThan(run(png, "0").bytes());
    }

    @Test
    void yuvIsFullRangeBt709() throws IOException {
        Picture red = Picture.blank(PictureLayout.rgb(2, 1));
        red.write(0, 0, 2, 1, new int[] {255, 0, 0, 255, 255, 255});
        assertThat(Yuv.of(red)).containsExactly(54, 255, 99, 128, 255, 128);
        Picture back = Yuv.toPicture(Yuv.of(PICTURE), PICTURE.layout());
        assertThat(Distortion.psnr(Distortion.between(PICTURE, back).mse())).isGreaterThan(52);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSettingStaysOneWordAndTheSizeIsPassed() throws IOException {
        Codec codec = script("test \"$2\" = \"a b; $\" && test $3 = 131x97 && cp $0 $1", "yuv");
        assertThat(run(codec, "a b; $").bytes()).isEqualTo(3 * 131 * 97);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void failuresNameTheirCause() {
        assertThatIOException()
                .isThrownBy(() -> run(script("echo bad flag; exit 3", "png"), "1"))
                .withMessageEndingWith("exited with 3: bad flag");
        assertThatIOException()
                .isThrownBy(() -> run(script("true", "png"), "1"))
                .withMessageEndingWith("wrote no encoded.mine");
        assertThatIOException()
                .isThrownBy(() -> run(script("sleep 20", "png"), "1"))
                .withMessage("sh did not finish in 1 s");
    }

    private Codec script(String script, String format) throws IOException {
        return Fixtures.codecs(folder, """
                [mine]
                settings = ['any']
                timeout = %d
                format = '%s'
                encode = ['sh', '-c', '%s', '{input}', '{encoded}', '{setting}', '{width}x{height}']
                decode = 'cp {encoded} {output}'
                """.formatted(script.startsWith("sleep") ? 1 : 60, format, script), "mine")
                .getFirst();
    }

    private RoundTrip run(Codec codec, String setting) throws IOException {
        used.add(codec.coder());
        try (var source = new SourcePicture(PICTURE, folder)) {
            return codec.coder().run(source, setting);
        }
    }

    private static double psnr(RoundTrip trip) {
        return Distortion.psnr(Distortion.between(PICTURE, trip.decoded()).mse());
    }
}
