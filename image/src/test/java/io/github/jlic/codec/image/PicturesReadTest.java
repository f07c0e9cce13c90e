package io.github.jlic.codec.image;

import static io.github.jlic.codec.image.Tools.magick;
import static io.github.jlic.codec.image.Tools.rgba;
import static io.github.jlic.codec.image.Tools.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.image.Metadata.Kind;
import io.github.jlic.codec.image.Tools.Difference;
import io.github.jlic.testing.SharedData;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What we read, judged by ImageMagick. */
class PicturesReadTest {
    private static final String PHOTO = "rose: -depth 16 -resize 67x45!";
    private static final String FADE = "( +clone -fx i/w ) -alpha off -compose CopyOpacity -composite -compose Over";

    @TempDir
    Path folder;

    static Path sample(String name) {
        return SharedData.path("data/formats/" + name);
    }

    static List<Path> stills() throws IOException {
        try (Stream<Path> files = Files.walk(sample(""))) {
            return files.filter(file -> file.toString().matches(".*\\.(png|jpg|tif|webp|bmp|gif|p.m)"))
                    .filter(file -> !file.toString().matches(".*(anim|traffic|cmyk|separated|imgari).*"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("stills")
    void readsTheSamples(Path file) throws IOException {
        assertSameAsMagick(file);
    }

    @ParameterizedTest
    @CsvSource({
        "tif, -compress lzw -depth 8",
        "tif, -compress zip -depth 16",
        "tif, -compress rle -depth 8 -define tiff:endian=msb",
        "tif, -compress jpeg -depth 8",
        "tif, -compress group4 -monochrome",
        "tif, -define tiff:tile-geometry=32x32 -depth 8",
        "tif, -colorspace gray -depth 4",
        "tif, -colorspace gray -depth 12",
        "tif, -colorspace gray -depth 8 -define quantum:polarity=min-is-white",
        "tif, -depth 10",
        "tif, -depth 2",
        "tif, -depth 12 -compress lzw -interlace plane -define tiff:tile-geometry=32x16",
        "tif, -depth 16 -compress zip -define tiff:tile-geometry=32x16 -define tiff:endian=msb",
        "tif, -depth 8 -compress jpeg -interlace plane -define tiff:rows-per-strip=16",
        "tif, FADE -depth 4",
        "tif, -orient right-top -depth 8",
        "tif, -orient left-bottom -depth 16",
        "tif, FADE -depth 8",
        "tif, FADE -depth 16 -interlace plane",
        "tif, FADE -colorspace gray -depth 8",
        "tif, FADE -depth 8 -type PaletteMatte",
        "ppm, -depth 16",
        "ppm, -depth 10",
        "ppm, -depth 5",
        "ppm, -depth 8 -compress none",
        "ppm, -depth 16 -compress none",
        "pgm, -depth 4",
        "pgm, -depth 12",
        "pgm, -depth 16",
        "pbm, -monochrome",
        "pbm, -monochrome -compress none",
        "pam, FADE -depth 8",
        "pam, FADE -colorspace gray -depth 16",
        "bmp, -monochrome",
        "bmp, -colors 16 -compress none",
        "bmp, -colors 200 -compress rle",
        "bmp, FADE -depth 8",
        "bmp, -define bmp:format=bmp2",
        "bmp, -define bmp:subtype=RGB555",
        "gif, -interlace line",
        "gif, -resize 9x2! -interlace line",
        "gif, -resize 9x3! -interlace line",
        "gif, -resize 9x4! -interlace line",
        "gif, FADE",
        "jpg, -interlace plane -sampling-factor 4:2:0",
        "jpg, -sampling-factor 4:2:2",
        "png, FADE -colorspace gray -depth 16 -interlace plane",
        "webp, -define webp:lossless=true",
        "webp, FADE -define webp:lossless=true",
        "webp, FADE -resize 1x1",
        "webp, FADE -resize 1x130! -define webp:alpha-filtering=0",
        "webp, FADE -define webp:alpha-filtering=2",
        "webp, FADE -define webp:alpha-compression=0",
    })
    void readsVariants(String extension, String options) throws IOException {
        Path file = folder.resolve("variant." + extension);
        run("convert", PHOTO, options.replace("FADE", FADE), file);
        assertSameAsMagick(file);
    }

    @ParameterizedTest
    @CsvSource({
        "tif, -compress zip -depth 8",
        "tif, -compress group4",
        "webp, -define webp:lossless=true",
        "png, -depth 1"
    })
    void readsBlankPagesThatShrinkThousandsOfTimes(String extension, String options) throws IOException {
        Path file = folder.resolve("blank." + extension);
        run("convert -size 1200x1200 xc:white", options, file);
        assertThat(Pictures.read(file).read(1199, 1199, 1, 1)).containsOnly(255);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-q 20 -segments 1 -f 60",
                "-q 0 -segments 4 -f 100 -sharpness 3",
                "-q 40 -nostrong -f 80 -sharpness 6",
                "-q 100 -m 6",
                "-q 60 -m 0 -low_memory -resize 33 130",
                "-q 50 -resize 2 1"
            })
    void givesThePixelsOfLibwebp(String options) throws IOException {
        Path file = folder.resolve("lossy.webp");
        run("cwebp", options, sample("pnm/testorig.ppm"), "-o", file);
        assertThat(rgba(Pictures.read(file))).isEqualTo(rgba(Pictures.read(run("dwebp", file, "-ppm -o -"))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-quality 3", "-rgb", "-restart 1B -progressive"})
    void readsWhatLibjpegWrites(String options) throws IOException {
        assertSameAsMagick(Files.write(folder.resolve("in.jpg"), run("cjpeg", options, sample("pnm/testorig.ppm"))));
    }

    @Test
    void readsYCbCrTilesThatOverhang() throws IOException {
        String convert = "convert rose: -colorspace YCbCr -depth 8";
        assertThat(rgba(Pictures.read(run(convert, "-define tiff:tile-geometry=32x32 tif:-"))))
                .isEqualTo(rgba(Pictures.read(run(convert, "tif:-"))));
    }

    @Test
    void readsTheAlphaOfBmpUnlessItIsAllZero() throws IOException {
        String options = "-define bmp:subtype=ARGB1555 bmp:-";
        assertThat(Pictures.read(run("convert xc:#FF000000 xc:red +append", options))
                        .read(0, 0, 2, 1))
                .containsExactly(255, 0, 0, 0, 255, 0, 0, 255);
        assertThat(Pictures.read(run("convert xc:#FF000000 -type TrueColorAlpha bmp:-"))
                        .read(0, 0, 1, 1))
                .containsExactly(255, 0, 0);
    }

    @Test
    void undoesPremultiplication() throws IOException {
        Path file = folder.resolve("associated.tif");
        run("convert -size 4x4 xc:#C8643280 -depth 16 -define tiff:alpha=associated", file);
        assertThat(Difference.of(rgba(Pictures.read(file)), magick(file)).peak())
                .isLessThan(0.05);
    }

    @ParameterizedTest
    @CsvSource({
        "pngsuite/basn0g01.png, true, false, 8",
        "pngsuite/basn0g16.png, true, false, 16",
        "pngsuite/basn4a08.png, true, true, 8",
        "pngsuite/tbbn0g04.png, true, true, 8",
        "pngsuite/tbgn2c16.png, false, true, 16",
        "pngsuite/basn3p08.png, false, false, 8",
        "jpeg/coast_grey.jpg, true, false, 8",
        "tiff/flower-rgb-contig-12.tif, false, false, 16",
        "tiff/flower-minisblack-16.tif, true, false, 16",
        "webp/2-color.webp, false, false, 8",
    })
    void keepsChannelsAndDepth(String name, boolean grey, boolean alpha, int depth) throws IOException {
        Picture picture = Pictures.read(sample(name));
        assertThat(picture.layout())
                .isEqualTo(new PictureLayout(picture.width(), picture.height(), grey, alpha, depth));
        assertThat(Pictures.countPixels(sample(name), OptionalInt.empty()))
                .isEqualTo(picture.layout().pixels());
    }

    @Test
    void goesByContentAndNotByName() throws IOException {
        Path misnamed = Files.copy(sample("jpeg/testorig.jpg"), folder.resolve("photo.png"));
        assertThat(rgba(Pictures.read(misnamed))).isEqualTo(rgba(Pictures.read(Files.readAllBytes(misnamed))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"jpeg/flower_small.cmyk.jpg", "tiff/flower-separated-contig-08.tif"})
    void convertsCmyk(String name) throws IOException {
        Path file = sample(name);
        Picture picture = Pictures.read(file);
        boolean profiled = !Tools.text("exiftool -s3 -ColorSpaceData", file).isEmpty();
        int[] expected = profiled ? magick(file, "-profile", srgbProfile(folder)) : magick(file, "-colorspace sRGB");
        assertThat(Difference.of(rgba(picture), expected).rms()).isLessThan(1.5);
        assertThat(picture.metadata().get(Kind.ICC)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gif/traffic_light.gif", "webp/anim.webp"})
    void playsAnimationsToTheChosenFrame(String name) throws IOException {
        assertFramesAsMagick(sample(name), 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"None", "Background", "Previous"})
    void disposesOfGifFrames(String disposal) throws IOException {
        Path file = folder.resolve("patches.gif");
        run(
                "convert -dispose None -size 20x20 xc:red -dispose",
                disposal,
                "-size 8x8 -page +2+2 xc:blue -page +9+5 xc:lime",
                file);
        assertFramesAsMagick(file, 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tif", "ppm"})
    void readsTheChosenPage(String extension) throws IOException {
        Path file = folder.resolve("pages." + extension);
        run("convert -size 5x4 xc:red -size 3x2 xc:blue -depth 8 -type TrueColor", file);
        Picture second = Pictures.read(file, OptionalInt.of(1));
        assertThat(second.layout()).isEqualTo(PictureLayout.rgb(3, 2));
        assertThat(second.read(2, 1, 1, 1)).containsExactly(0, 0, 255);
    }

    @Test
    void takesStereoViewsForFramesButNotPreviews() throws IOException {
        byte[] first = run("convert -size 16x16 xc:red jpg:-");
        byte[] second = run("convert -size 8x8 xc:blue jpg:-");
        Path stereo = Files.write(folder.resolve("stereo.mpo"), TestFiles.multiPicture(first, second, 0x020002));
        assertThat(run("exiftool -b -MPImage2", stereo)).isEqualTo(second);
        assertThat(Pictures.read(stereo, OptionalInt.of(1)).width()).isEqualTo(8);
        assertThat(Pictures.read(TestFiles.multiPicture(first, second, 0x010001))
                        .width())
                .isEqualTo(16);
    }

    @Test
    void passesOverOdditiesThatDoNotShow() throws IOException {
        byte[] jpeg = Files.readAllBytes(sample("jpeg/testorig.jpg"));
        assertThat(rgba(Pictures.read(Arrays.copyOf(jpeg, jpeg.length + 500)))).isEqualTo(rgba(Pictures.read(jpeg)));
        byte[] png = run("convert rose: -set comment hello png:-");
        int[] clean = rgba(Pictures.read(png));
        png[new String(png, ISO_8859_1).indexOf("hello")] = 'j';
        assertThat(rgba(Pictures.read(png))).isEqualTo(clean);
        byte[] fromWindows = "P2\r\n# note\r\n2 1\r\n255\r\n7 200\r\n".getBytes(ISO_8859_1);
        assertThat(Pictures.read(fromWindows).read(0, 0, 2, 1)).containsExactly(7, 200);
        assertThat(Pictures.read("P2 2 1 255 7 200".getBytes(ISO_8859_1)).read(0, 0, 2, 1))
                .containsExactly(7, 200);
    }

    @Test
    void readsPngWithoutItsEndAndJpegWithoutTheStandardTables() throws IOException {
        byte[] png = run("convert rose: -strip png:-");
        assertThat(rgba(Pictures.read(Arrays.copyOf(png, png.length - 12)))).isEqualTo(rgba(Pictures.read(png)));
        byte[] jpeg = run("cjpeg", sample("pnm/testorig.ppm"));
        int tables = Bytes.text(jpeg).indexOf("\u00FF\u00C4");
        int scan = Bytes.text(jpeg).indexOf("\u00FF\u00DA");
        assertThat(rgba(Pictures.read(Bytes.join(Arrays.copyOf(jpeg, tables), Bytes.from(jpeg, scan)))))
                .isEqualTo(rgba(Pictures.read(jpeg)));
    }

    @Test
    void convertsTheCmykOfPam() throws IOException {
        String header = "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 255\nTUPLTYPE CMYK\nENDHDR\n";
        assertThat(Pictures.read(Bytes.of(header + "\377\0\0\63")).read(0, 0, 1, 1))
                .containsExactly(0, 204, 204);
    }

    @Test
    void notesATiffLinkThatLeadsNowhere() throws IOException {
        byte[] file = TestFiles.tiffPixel(1, 8, new int[] {77});
        file[10 + TiffDirectory.ENTRY_BYTES * file[9]] = 1;
        Picture picture = Pictures.read(file);
        assertThat(picture.read(0, 0, 1, 1)).containsExactly(77);
        assertThat(picture.notes()).singleElement().asString().contains("further page");
    }

    @Test
    void playsAnimatedPng() throws IOException {
        byte[] file = TestFiles.animatedPng();
        assertThat(Pictures.read(file, OptionalInt.of(0)).read(1, 0, 1, 1)).containsExactly(200, 0, 0, 255);
        assertThat(Pictures.read(file, OptionalInt.of(1)).read(0, 0, 2, 1)).containsExactly(200, 0, 0, 100, 0, 100);
    }

    static Path srgbProfile(Path folder) throws IOException {
        return Files.write(
                folder.resolve("srgb.icc"),
                ICC_Profile.getInstance(ColorSpace.CS_sRGB).getData());
    }

    private static void assertFramesAsMagick(Path file, int frames) throws IOException {
        int[] all = magick(file, "-background none -coalesce");
        for (int frame = 0; frame < frames; frame++) {
            int[] ours = rgba(Pictures.read(file, OptionalInt.of(frame)));
            int[] theirs = Arrays.copyOfRange(all, frame * ours.length, (frame + 1) * ours.length);
            assertThat(Difference.of(ours, theirs).rms()).as("frame %d", frame).isZero();
        }
    }

    /** Decoders of JPEG may round and interpolate colour differently; others only round odd depths. */
    private static void assertSameAsMagick(Path file) throws IOException {
        Picture picture = Pictures.read(file);
        int[] expected = magick(file);
        Difference difference = Difference.of(rgba(picture), expected);
        String name = file.toString();
        String compression = name.endsWith(".tif") ? Tools.text("identify -format %C", file) : "";
        if (name.endsWith(".jpg") || compression.equals("JPEG")) {
            assertThat(difference.rms()).as(name).isLessThan(1);
        } else {
            assertThat(difference.peak()).as(name).isLessThanOrEqualTo(name.matches(".*(png|webp)") ? 0 : 1);
        }
        int[] ours = rgba(picture);
        for (int i = 3; i < ours.length; i += 4) {
            if (ours[i] != expected[i]) {
                assertThat(ours[i]).as("alpha of " + name).isEqualTo(expected[i]);
            }
        }
    }
}
