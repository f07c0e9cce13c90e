package io.github.jlic.codec.image;

import static io.github.jlic.codec.image.PicturesReadTest.sample;
import static io.github.jlic.codec.image.PicturesReadTest.srgbProfile;
import static io.github.jlic.codec.image.Tools.magick;
import static io.github.jlic.codec.image.Tools.rgba;
import static io.github.jlic.codec.image.Tools.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.jlic.codec.image.Metadata.Kind;
import io.github.jlic.codec.image.Tools.Difference;
import java.awt.Graphics2D;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColourTest {
    private static final Picture NOISE = TestFiles.noise(PictureLayout.rgb(16, 16));

    @TempDir
    Path folder;

    @Test
    void imagesOfProfiledPicturesDrawAndWriteRight() throws IOException {
        Picture picture = NOISE.withMetadata(
                Pictures.read(sample("icc/coast_display_p3.jpg")).metadata());
        Path file = folder.resolve("p3.png");
        Pictures.write(picture, file);
        int[] expected = magick(file, "-profile", srgbProfile(folder));
        assertThat(Difference.of(rgba(picture), expected).rms()).isGreaterThan(5);
        assertThat(Difference.of(drawn(picture.toImage()), expected).rms()).isLessThan(1);
        assertThat(Difference.of(drawn(picture.toImageInOwnSpace()), expected).rms())
                .isLessThan(1);
        assertThat(rgba(Picture.of(picture.toImageInOwnSpace()))).isEqualTo(rgba(picture));
        ImageIO.write(picture.toImage(), "png", file.toFile());
        assertThat(Difference.of(magick(file), expected).rms()).isLessThan(1);
    }

    @Test
    void profilesOfSrgbLeaveTheSamplesAlone() {
        byte[] profile = ICC_Profile.getInstance(ColorSpace.CS_sRGB).getData();
        assertThat(drawn(NOISE.withMetadata(Metadata.NONE.with(Kind.ICC, profile))
                        .toImage()))
                .isEqualTo(rgba(NOISE));
    }

    @Test
    void greyWithAlphaDrawsAtItsLevels() {
        Picture picture = Picture.blank(new PictureLayout(1, 1, true, true, 8));
        picture.write(0, 0, 1, 1, new int[] {77, 255});
        assertThat(Difference.of(drawn(picture.toImage()), rgba(picture)).peak())
                .isLessThanOrEqualTo(1);
        assertThat(Picture.of(picture.toImage()).metadata()).isEqualTo(Metadata.NONE);
    }

    @Test
    void codePointsOverruleAProfile() throws IOException {
        Metadata linear = Metadata.NONE.with(Kind.ICC, TestFiles.gammaProfile(1));
        byte[] png = TestFiles.written(NOISE.withMetadata(linear), ImageFormat.PNG);
        Picture srgb = Pictures.read(TestFiles.withChunk(png, "cICP", new byte[] {1, 13, 0, 1}));
        assertThat(drawn(srgb.toImage())).isEqualTo(rgba(NOISE));
        assertThat(Pictures.read(TestFiles.written(srgb, ImageFormat.TIFF)).metadata())
                .isEqualTo(Metadata.NONE);

        Picture p3 = Pictures.read(TestFiles.withChunk(png, "cICP", new byte[] {12, 13, 0, 1}));
        Picture profiled = NOISE.withMetadata(
                Pictures.read(sample("icc/coast_display_p3.jpg")).metadata());
        Picture viaTiff = Pictures.read(TestFiles.written(p3, ImageFormat.TIFF));
        assertThat(Difference.of(rgba(viaTiff.toSrgb()), rgba(profiled.toSrgb()))
                        .rms())
                .isLessThan(1);

        Picture hdr = Pictures.read(TestFiles.withChunk(png, "cICP", new byte[] {9, 16, 0, 1}));
        assertThatExceptionOfType(ImageException.class)
                .isThrownBy(() -> ImageFormat.JPEG.losses(hdr))
                .withMessageContaining("cICP");
    }

    @Test
    void knowsLinearLight() {
        Metadata linear = Metadata.NONE.with(Kind.ICC, TestFiles.gammaProfile(1));
        assertThat(linear.isLinearLight()).isTrue();
        assertThat(linear.with(Kind.PNG_COLOUR, Bytes.of("cICP\1\15\0\1")).isLinearLight())
                .isFalse();
        assertThat(Metadata.NONE
                        .with(Kind.PNG_COLOUR, Bytes.of("cICP\11\10\0\1"))
                        .isLinearLight())
                .isTrue();
        assertThat(Metadata.NONE
                        .with(Kind.PNG_COLOUR, Bytes.of("gAMA\0\1\206\240"))
                        .isLinearLight())
                .isTrue();
        assertThat(Metadata.NONE.with(Kind.ICC, TestFiles.gammaProfile(1.8)).isLinearLight())
                .isFalse();
        assertThat(Metadata.NONE.isLinearLight()).isFalse();
    }

    /** White, mid-grey, and sRGB's red, which is L* 54.29, a* 80.80 and b* 69.89 under D50. */
    @ParameterizedTest
    @CsvSource({
        "8, 8, 255, 0, 0, FFFFFF",
        "8, 16, 65535, 0, 0, FFFFFF",
        "9, 16, 65280, 32768, 32768, FFFFFF",
        "9, 8, 128, 128, 128, 777777",
        "8, 16, 35579, 20686, 17892, FF0000",
        "8, 16, 19377, 17482, -28680, 0000FF"
    })
    void convertsLab(int photometric, int depth, int l, int a, int b, String rgb) throws IOException {
        Picture picture = Pictures.read(TestFiles.tiffPixel(photometric, depth, new int[] {l, a, b}));
        assertThat(Difference.of(rgba(picture), magick(Path.of("xc:#" + rgb))).peak())
                .isLessThan(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tif", "jpg"})
    void convertsCmykPerceptuallyWhateverItsProfileAsks(String extension) throws IOException {
        byte[] profile = pressProfile();
        Path file = folder.resolve("inks." + extension);
        run("convert rose: -colorspace CMYK -profile", Files.write(folder.resolve("inks.icc"), profile), file);
        int[] expected = magick(file, "-intent perceptual -profile", srgbProfile(folder));
        assertThat(Difference.of(rgba(Pictures.read(file)), expected).rms()).isLessThan(1.5);
    }

    /** It asks for the colorimetric intent, by which black ink is grey. */
    private static byte[] pressProfile() {
        ByteBuffer profile = ByteBuffer.allocate(4000).putInt(4000).putInt(0).putInt(0x0210_0000);
        profile.put(Bytes.of("prtrCMYKLab ")).put(36, Bytes.of("acsp"));
        profile.putInt(ICC_Profile.icHdrRenderingIntent, ICC_Profile.icRelativeColorimetric);
        profile.position(128).putInt(2);
        profile.put(Bytes.of("A2B0")).putInt(200).putInt(1888);
        profile.put(Bytes.of("A2B1")).putInt(2088).putInt(1888);
        byte[] ramp = new byte[256];
        IntStream.range(0, 256).forEach(i -> ramp[i] = (byte) i);
        profile.position(200);
        for (int black : new int[] {0, 80}) {
            profile.put(Bytes.of("mft1\0\0\0\0\4\3\2\0"));
            IntStream.range(0, 9).forEach(i -> profile.putInt(i % 4 == 0 ? 0x10000 : 0));
            profile.put(ramp).put(ramp).put(ramp).put(ramp);
            for (int inks = 0; inks < 16; inks++) {
                profile.put((byte) (inks % 2 == 1 ? black : 255 - 50 * Integer.bitCount(inks)));
                profile.put((byte) (128 + 5 * (inks & 4))).put((byte) (128 + 10 * (inks & 2)));
            }
            profile.put(ramp).put(ramp).put(ramp);
        }
        return profile.array();
    }

    private static int[] drawn(BufferedImage image) {
        BufferedImage screen = new BufferedImage(image.getWidth(), image.getHeight(), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = screen.createGraphics();
        graphics.drawImage(image, 0, 0, null);
        graphics.dispose();
        return rgba(Picture.of(screen));
    }
}
