package io.github.jlic.codec.image;

import static io.github.jlic.codec.image.PicturesReadTest.sample;
import static io.github.jlic.codec.image.Tools.rgba;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.jlic.codec.image.ImageException.Reason;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PicturesBadInputTest {
    private static final OptionalInt FIRST = OptionalInt.of(0);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "'', empty",
        "68656c6c6f, not a PNG",
        "0000001c667479706865696300000000, HEIC",
        "0000001c667479706d696631000000006d69663161766966, AVIF",
        "00000020667479706176696600000000, AVIF",
        "ff0a0000, JPEG XL",
        "0000000c4a584c200d0a870a, JPEG XL",
        "0000000c6a5020200d0a870a, JPEG 2000",
        "49492a001000000043520200, camera raw",
        "255044462d312e37, PDF",
        "3c3f786d6c203f3e0a3c737667, SVG",
    })
    void namesWhatItCannotRead(String hex, String name) {
        assertThatExceptionOfType(ImageException.class)
                .isThrownBy(() -> Pictures.read(HexFormat.of().parseHex(hex)))
                .withMessageContaining(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gif/traffic_light.gif", "webp/anim.webp"})
    void refusesToCutAnAnimation(String name) throws IOException {
        byte[] file = Files.readAllBytes(sample(name));
        assertRefused(file, Reason.FRAMES, "frames or pages; choose one from 0 to");
        assertThatExceptionOfType(ImageException.class)
                .isThrownBy(() -> Pictures.read(file, OptionalInt.of(99)))
                .withMessageContaining("no frame 99");
    }

    @Test
    void refusesToCutAnAnimatedPng() throws IOException {
        assertRefused(TestFiles.animatedPng(), Reason.FRAMES, "2 frames");
    }

    @Test
    void refusesSamplesThatItCannotKeep() throws IOException {
        assertRefused(Tools.run("convert rose: -depth 32 tif:-"), Reason.UNSUPPORTED, "32-bit");
    }

    @Test
    void namesTheKindOfTiffThatItCannotKeep() {
        assertRefused(TestFiles.tiffPixel(1, 16, new int[] {-5}, 339, 2), Reason.UNSUPPORTED, "signed");
        assertRefused(TestFiles.tiffPixel(1, 16, new int[1], 339, 3), Reason.UNSUPPORTED, "floating-point");
        assertRefused(TestFiles.tiffPixel(2, 8, new int[4], 338, 0), Reason.UNSUPPORTED, "4 bands");
        assertRefused(TestFiles.tiffPixel(1, 8, new int[3]), Reason.UNSUPPORTED, "3 bands");
        assertRefused(TestFiles.tiffPixel(2, 8, new int[5], 338, 2), Reason.UNSUPPORTED, "5 bands");
        assertRefused(TestFiles.tiffPixel(5, 8, new int[4], 332, 2), Reason.UNSUPPORTED, "inks");
        assertRefused(TestFiles.tiffPixel(1, 8, new int[1], 259, 50_000), Reason.UNSUPPORTED, "Zstandard");
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "tif", "gif", "webp", "bmp", "ppm"})
    void keepsToTheLimitThatItIsGiven(String extension) throws IOException {
        byte[] file = Tools.run("convert rose:", extension + ":-");
        assertThat(Pictures.read(file, FIRST, 70 * 46).width()).isEqualTo(70);
        assertThatExceptionOfType(ImageException.class)
                .isThrownBy(() -> Pictures.read(file, FIRST, 70 * 46 - 1))
                .extracting(ImageException::reason)
                .isEqualTo(Reason.TOO_LARGE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "plane"})
    void needsEveryScanOfJpegButNotItsEndMarker(String interlace) throws IOException {
        byte[] file = Tools.run("convert rose: -interlace", interlace, "jpg:-");
        byte[] video = Bytes.of("\0\0\0\30ftypmp42\u00FF\u00C4\1\2\u00FF\u00DA more");
        Picture picture = Pictures.read(Bytes.join(Arrays.copyOf(file, file.length - 2), video));
        assertThat(rgba(picture)).isEqualTo(rgba(Pictures.read(file)));
        assertThat(picture.notes()).anyMatch(note -> note.contains("video"));

        assertRefused(Arrays.copyOf(file, Bytes.text(file).lastIndexOf("\u00FF\u00DA")), Reason.CORRUPT, "truncated");
        assertRefused(Arrays.copyOf(Arrays.copyOf(file, file.length - 50), 9000), Reason.CORRUPT, "truncated");
    }

    @Test
    void seesALossInJpegBehindAHarmlessOddity() throws IOException {
        byte[] file = Tools.run("convert rose: jpg:-");
        int tables = Bytes.text(file).indexOf("\u00FF\u00DB");
        byte[] padded = Bytes.join(Arrays.copyOf(file, tables), Bytes.of("pad"), Bytes.from(file, tables));
        assertThat(rgba(Pictures.read(padded))).isEqualTo(rgba(Pictures.read(file)));
        assertRefused(
                Bytes.join(Arrays.copyOf(padded, padded.length - 200), Bytes.of("\u00FF\u00D9")),
                Reason.CORRUPT,
                "damaged");
    }

    @Test
    void passesOverStrayBytesInGifButNotMissingRows() throws IOException {
        byte[] file = Tools.run("convert -size 8x8 xc:red gif:-");
        int control = Bytes.text(file).indexOf("!\u00F9");
        byte[] stray = Bytes.join(Arrays.copyOf(file, control), new byte[] {0, 7}, Bytes.from(file, control));
        assertThat(rgba(Pictures.read(stray))).isEqualTo(rgba(Pictures.read(file)));
        file[Bytes.text(file).indexOf(',', control) + 7] = 9;
        assertRefused(file, Reason.CORRUPT, "last row");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void noticesShortWebpDataInAWholeContainer(String lossless) throws IOException {
        byte[] whole = Tools.run("convert rose: -strip -define webp:lossless=" + lossless, "webp:-");
        byte[] file = Arrays.copyOf(whole, whole.length - 40);
        ByteBuffer.wrap(file)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(4, file.length - 8)
                .putInt(16, file.length - 20);
        assertRefused(file, Reason.CORRUPT, "truncated");
    }

    @Test
    void doesNotTakeThePreviewOfARawFileForThePicture() throws IOException {
        Path file = folder.resolve("raw.tif");
        Tools.run("convert rose:", file);
        Tools.run("exiftool -q -DNGVersion=1.4.0.0", file);
        assertRefused(Files.readAllBytes(file), Reason.UNSUPPORTED, "camera raw");
    }

    @Test
    void refusesHeadersThatClaimTooMuch() throws IOException {
        assertRefused(TestFiles.pngClaiming(100_000, 100_000), Reason.TOO_LARGE, "limit of 500 megapixels");
        assertRefused(TestFiles.pngClaiming(10_000, 10_000), Reason.CORRUPT, "cannot hold 10000x10000");
        assertRefused("P6 10000 10000 255 abc".getBytes(ISO_8859_1), Reason.CORRUPT, "cannot hold");
        byte[] bmp = Files.readAllBytes(sample("bmp/rgb24.bmp"));
        ByteBuffer.wrap(bmp).order(ByteOrder.LITTLE_ENDIAN).putInt(18, 10_000).putInt(22, 10_000);
        assertRefused(bmp, Reason.CORRUPT, "BMP");
        byte[] jpeg = Files.readAllBytes(sample("jpeg/testorig.jpg"));
        int frame = new String(jpeg, ISO_8859_1).indexOf("\u00FF\u00C0");
        ByteBuffer.wrap(jpeg).putChar(frame + 5, (char) 10_000).putChar(frame + 7, (char) 10_000);
        assertRefused(jpeg, Reason.CORRUPT, "cannot hold");
    }

    @Test
    void noticesEveryFlippedByteOfPngPixels() throws IOException {
        byte[] file = Files.readAllBytes(sample("pngsuite/basn2c08.png"));
        for (int at = new String(file, ISO_8859_1).indexOf("IDAT") + 4; at < file.length - 12; at++) {
            byte[] flipped = file.clone();
            flipped[at] ^= 4;
            assertRefused(flipped, Reason.CORRUPT, "checksum");
        }
    }

    /** A cut may only go unnoticed if it took nothing that shows, and other damage must end in a typed error at worst. */
    @ParameterizedTest
    @CsvSource({
        "png, -depth 8",
        "jpg, -quality 90",
        "jpg, -interlace plane",
        "tif, -compress none",
        "tif, -compress lzw",
        "webp, -quality 80",
        "webp, -define webp:lossless=true",
        "gif, -colors 64",
        "bmp, -type TrueColor",
        "bmp, -colors 64 -compress rle",
        "ppm, -depth 8",
        "ppm, -compress none",
        "pbm, -compress none",
    })
    void neverReturnsHalfAPicture(String extension, String options) throws IOException {
        Path path = folder.resolve("whole." + extension);
        Tools.run("convert rose:", options, path);
        byte[] file = Files.readAllBytes(path);
        int[] whole = rgba(Pictures.read(file));
        Random random = new Random(5);
        int refused = 0;
        for (int i = 1; i <= 40; i++) {
            int length = i < 8 ? file.length - 5 * i : random.nextInt(file.length);
            try {
                int[] read = rgba(Pictures.read(Arrays.copyOf(file, length), FIRST));
                assertThat(Arrays.equals(read, whole))
                        .as("cut to %d of %d", length, file.length)
                        .isTrue();
            } catch (ImageException expected) {
                refused++;
            }
            byte[] damaged = file.clone();
            damaged[random.nextInt(i % 2 == 0 ? 64 : file.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                Pictures.read(damaged, FIRST);
            } catch (ImageException expected) {
                assertThat(expected.getMessage()).hasLineCount(1);
            }
        }
        assertThat(refused).isGreaterThan(30);
    }

    private static void assertRefused(byte[] file, Reason reason, String message) {
        assertThatExceptionOfType(ImageException.class)
                .isThrownBy(() -> Pictures.read(file))
                .withMessageContaining(message)
                .extracting(ImageException::reason)
                .isEqualTo(reason);
    }
}
