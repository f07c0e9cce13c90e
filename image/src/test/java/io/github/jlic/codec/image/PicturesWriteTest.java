package io.github.jlic.codec.image;

import static io.github.jlic.codec.image.PicturesReadTest.sample;
import static io.github.jlic.codec.image.PicturesReadTest.srgbProfile;
import static io.github.jlic.codec.image.Tools.magick;
import static io.github.jlic.codec.image.Tools.rgba;
import static io.github.jlic.codec.image.Tools.run;
import static io.github.jlic.codec.image.Tools.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.jlic.codec.image.Metadata.Kind;
import io.github.jlic.codec.image.Tools.Difference;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What we write and the metadata we carry, judged by ImageMagick and exiftool. */
class PicturesWriteTest {
    private static final String TAGS =
            "exiftool -s3 -n -EXIF:Make -EXIF:ISO -GPSLatitude -XMP:Title -ProfileDescription";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"png", "tif", "pam", "ppm", "pnm", "bmp"})
    void writesEverySampleExactly(String extension) throws IOException {
        boolean holdsAlpha = extension.matches("png|tif|pam");
        for (int variant = 0; variant < 8; variant++) {
            int depth = variant < 4 || extension.equals("bmp") ? 8 : 16;
            Picture picture =
                    TestFiles.noise(new PictureLayout(13, 7, variant % 2 == 0, holdsAlpha && variant % 4 > 1, depth));
            Path file = folder.resolve("out." + extension);
            assertThat(Pictures.write(picture, file)).isEmpty();
            assertThat(magick(file)).as("%s", picture).isEqualTo(rgba(picture));
            assertThat(rgba(Pictures.read(file))).as("%s", picture).isEqualTo(rgba(picture));
        }
    }

    @Test
    void joinsBandsOfPngWhateverTheThreads() throws IOException {
        Picture picture = TestFiles.noise(PictureLayout.rgb(700, 800));
        picture.write(0, 250, 700, 300, new int[700 * 300 * 3]);
        ByteArrayOutputStream threaded = new ByteArrayOutputStream();
        ImageFormat.PNG.write(picture, threaded, 3);
        Path file = folder.resolve("bands.png");
        Pictures.write(picture, file);
        assertThat(file).hasBinaryContent(threaded.toByteArray());
        assertThat(Arrays.equals(magick(file, "-regard-warnings"), rgba(picture)))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pnm/testorig.ppm", "png/coast_grey.png", "icc/coast_display_p3.jpg"})
    void writesFaithfulJpeg(String name) throws IOException {
        Picture picture = Pictures.read(sample(name));
        Path file = folder.resolve("out.JPG");
        Pictures.write(picture, file);
        assertThat(Difference.of(magick(file), rgba(picture)).rms()).isLessThan(3);
        assertThat(Pictures.read(file).layout()).isEqualTo(picture.layout());
    }

    @ParameterizedTest
    @CsvSource({"jpg, png", "png, tif", "tif, jpg", "webp, png", "tif, tif"})
    void carriesProfileExifAndXmp(String from, String to) throws IOException {
        Path source = folder.resolve("in." + from);
        run("convert", sample("icc/coast_display_p3.jpg"), "-resize 40x30!", source);
        run(
                "exiftool -q -n -EXIF:Make=Acme -EXIF:ISO=200 -GPSLatitude=12.5 -XMP:Title=Coast",
                "-EXIF:Orientation=6 -XMP-tiff:Orientation=6",
                source);
        Picture picture = Pictures.read(source);
        assertThat(picture.layout()).isEqualTo(PictureLayout.rgb(30, 40));
        Path target = folder.resolve("out." + to);
        assertThat(Pictures.write(picture, target)).allMatch(loss -> loss.contains("PNG text"));
        assertThat(text(TAGS, "-EXIF:Orientation -XMP:Orientation", target).lines())
                .containsExactly("Acme", "200", "12.5", "Coast", "sP3", "1", "1");
        assertThat(run("convert", target, "icc:-")).isEqualTo(run("convert", source, "icc:-"));

        Pictures.write(picture.withMetadata(picture.metadata().stripped()), target);
        assertThat(text(TAGS, target)).isEqualTo("sP3");
    }

    @Test
    void findsMetadataWhereImageMagickPutsIt() throws IOException {
        Path jpeg = Files.write(folder.resolve("in.jpg"), Files.readAllBytes(sample("jpeg/testorig.jpg")));
        run("exiftool -q -XMP:Title=Rose -EXIF:Make=Acme", jpeg);
        Metadata metadata = Pictures.read(run("convert", jpeg, "png:-")).metadata();
        assertThat(new String(metadata.get(Kind.XMP).orElseThrow(), UTF_8)).contains("Rose");
        assertThat(new String(metadata.get(Kind.EXIF).orElseThrow(), UTF_8)).contains("Acme");
    }

    @Test
    void joinsExtendedXmp() throws IOException {
        Path jpeg = Files.write(folder.resolve("in.jpg"), Files.readAllBytes(sample("jpeg/testorig.jpg")));
        String description = "x".repeat(100_000);
        run("exiftool -q -XMP:Title=Rose -XMP:Description=" + description, jpeg);
        Picture picture = Pictures.read(jpeg);
        Pictures.write(picture, folder.resolve("out.png"));
        assertThat(text("exiftool -s3 -Title -Description", folder.resolve("out.png"))
                        .lines())
                .containsExactly("Rose", description);
        assertThat(ImageFormat.JPEG.losses(picture)).singleElement().asString().contains("XMP");
    }

    @Test
    void findsTheProfileOfBmp() throws IOException {
        Path source = sample("icc/coast_display_p3.jpg");
        Picture picture = Pictures.read(run("convert", source, "-resize 8x8 bmp:-"));
        assertThat(picture.metadata().get(Kind.ICC)).contains(run("convert", source, "icc:-"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"g03n2c08", "g25n0g16", "ccwn2c08"})
    void keepsPngGammaAndChromaticities(String name) throws IOException {
        Path source = sample("pngsuite/" + name + ".png");
        Path target = folder.resolve("out.png");
        Pictures.write(Pictures.read(source), target);
        String tags = "exiftool -s3 -Gamma -WhitePointX -BlueY";
        assertThat(text(tags, target)).isNotEmpty().isEqualTo(text(tags, source));
    }

    @Test
    void convertsLinearGreyForFormatsWithoutProfiles() throws IOException {
        Path linear = sample("pngsuite/g10n0g16.png");
        Path target = folder.resolve("out.pgm");
        Pictures.write(Pictures.read(linear), target);
        int[] expected = magick(linear, "-set colorspace RGB -colorspace sRGB");
        assertThat(Difference.of(magick(target), expected).rms()).isLessThan(1.5);
    }

    @Test
    void turnsPngGammaIntoAProfile() throws IOException {
        Path linear = sample("pngsuite/g10n2c08.png");
        Path target = folder.resolve("out.tif");
        Pictures.write(Pictures.read(linear), target);
        int[] expected = magick(linear, "-set colorspace RGB -colorspace sRGB");
        assertThat(Difference.of(magick(target, "-profile", srgbProfile(folder)), expected)
                        .rms())
                .isLessThan(1.5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"icc/coast_display_p3.jpg", "icc/Nikon-D300-12bit_2020_g1_dt.png"})
    void convertsToSrgbForFormatsWithoutProfiles(String name) throws IOException {
        Path target = folder.resolve("out.ppm");
        assertThat(Pictures.write(Pictures.read(sample(name)), target)).anyMatch(loss -> loss.contains("sRGB"));
        assertThat(Difference.of(magick(target), magick(sample(name), "-profile", srgbProfile(folder)))
                        .rms())
                .isLessThan(1);
    }

    @ParameterizedTest
    @CsvSource({"jpg, transparency", "bmp, transparency", "ppm, transparency", "webp, cannot write .webp"})
    void refusesWhatWouldLookDifferent(String extension, String message) {
        Picture picture = TestFiles.noise(new PictureLayout(4, 4, false, true, 8));
        assertThatExceptionOfType(ImageException.class)
                .isThrownBy(() -> Pictures.write(picture, folder.resolve("out." + extension)))
                .withMessageContaining(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void dropsOnlyIdleAlphaAndSaysWhenItRounds() throws IOException {
        Picture picture = TestFiles.noise(PictureLayout.rgb(4, 4)).withLayout(new PictureLayout(4, 4, false, true, 16));
        Path file = folder.resolve("out.bmp");
        assertThat(Pictures.write(picture, file)).singleElement().asString().contains("8 bits");
        assertThat(magick(file)).isEqualTo(rgba(picture));
    }
}
