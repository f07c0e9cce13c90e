package io.github.jlic.codec.image;

import static io.github.jlic.codec.image.TestFiles.withChunk;
import static io.github.jlic.codec.image.TestFiles.withSegment;
import static io.github.jlic.codec.image.TestFiles.written;
import static io.github.jlic.codec.image.Tools.rgba;
import static io.github.jlic.codec.image.Tools.run;
import static io.github.jlic.codec.image.Tools.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.image.Metadata.Kind;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What is kept, what is named as lost, and what must not leak. */
class MetadataTest {
    private static final Picture PLAIN = TestFiles.noise(PictureLayout.rgb(12, 8));

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"PNG", "JPEG", "TIFF", "BMP", "PPM", "PAM"})
    void eachKindComesBackOrIsNamedAsLost(ImageFormat format) throws IOException {
        Picture picture = TestFiles.described();
        Picture back = Pictures.read(written(picture, format));
        assertThat(back.notes()).isEmpty();
        String losses = String.join("\n", format.losses(picture));
        for (Kind kind : List.of(Kind.XMP, Kind.IPTC, Kind.COMMENTS, Kind.PNG_TEXT, Kind.HDR)) {
            assertThat(back.metadata().block(kind))
                    .as(kind.label())
                    .isEqualTo(
                            losses.contains(kind.label())
                                    ? new byte[0]
                                    : picture.metadata().block(kind));
        }
        for (Kind kind : List.of(Kind.EXIF, Kind.RESOLUTION, Kind.GEOTIFF)) {
            assertThat(back.metadata().kinds().contains(kind))
                    .as(kind.label())
                    .isNotEqualTo(losses.contains(kind.label()));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "png, -City -Comment -Author -PixelsPerUnitX -PixelsPerUnitY, Paris|A comment|Someone|11811|5906",
        "jpg, -City -Comment -JFIF:XResolution -JFIF:YResolution, Paris|A comment|300|150",
        "tif, -City -XResolution -YResolution -ModelTiePoint -ISO, Paris|300|150|0 0 0 1000 5000 0|200",
        "bmp, -PixelsPerMeterX -PixelsPerMeterY, 11811|5906",
    })
    void exiftoolFindsWhatIsWritten(String extension, String tags, String values) throws IOException {
        Path file = folder.resolve("out." + extension);
        Pictures.write(TestFiles.described(), file);
        assertThat(text("exiftool -s3", tags, file).lines().collect(Collectors.joining("|")))
                .isEqualTo(values);
    }

    @ParameterizedTest
    @CsvSource({
        "png, -IPTC:City=Paris -Comment=hello -XMP:Label=Blue",
        "jpg, -IPTC:City=Paris -Comment=hello -XMP:Label=Blue",
        "tif, -IPTC:City=Paris -XMP:Label=Blue",
        "gif, -Comment=hello -XMP:Label=Blue"
    })
    void findsWhatExiftoolWrote(String extension, String tags) throws IOException {
        Path file = folder.resolve("in." + extension);
        run("convert rose: -strip", file);
        run("exiftool -q", tags, file);
        Metadata metadata = Pictures.read(file).metadata();
        assertThat(Bytes.text(metadata.block(Kind.XMP))).contains("Blue").endsWith("?>");
        assertThat(Bytes.text(metadata.block(Kind.IPTC)).contains("Paris")).isEqualTo(tags.contains("Paris"));
        assertThat(Bytes.text(metadata.block(Kind.COMMENTS))).isEqualTo(tags.contains("hello") ? "\0\0\0\5hello" : "");
    }

    @Test
    void strippingKeepsOnlyWhatDecidesTheLook() {
        assertThat(TestFiles.described().metadata().stripped().kinds())
                .containsExactly(Kind.ICC, Kind.PNG_COLOUR, Kind.RESOLUTION, Kind.HDR);
    }

    @Test
    void turningExchangesTheAxesOfResolution() throws IOException {
        Path file = folder.resolve("turned.jpg");
        Pictures.write(TestFiles.described(), file);
        run("exiftool -q -n -Orientation=6 -EXIF:XResolution=300 -EXIF:YResolution=150 -XMP:XResolution=300", file);
        Pictures.write(Pictures.read(file), file);
        assertThat(text("exiftool -s3 -JFIF:XResolution -EXIF:XResolution -XMP:YResolution", file)
                        .lines())
                .containsExactly("150", "150", "300");
    }

    @Test
    void aCropHasNoTraceOfTheRest() throws IOException {
        byte[] thumbnail = written(PLAIN, ImageFormat.JPEG);
        Path small = Files.write(folder.resolve("small.jpg"), thumbnail);
        Path file = folder.resolve("whole.jpg");
        Pictures.write(TestFiles.described(), file);
        run(
                "exiftool -q -n -Orientation=3 -GPSLatitude=12.5",
                Path.of("-IFD1:ThumbnailImage<=" + small),
                Path.of("-XMP:ThumbnailImage<=" + small),
                Path.of("-IPTC:ObjectPreviewData<=" + small),
                file);
        Picture whole = Pictures.read(file);
        Metadata crop = whole.crop(1, 1, 4, 4).metadata();
        String trace = Bytes.text(Bytes.from(thumbnail, thumbnail.length - 30));
        String encoded = Base64.getEncoder().encodeToString(thumbnail).substring(0, 40);
        for (Kind kind : List.of(Kind.EXIF, Kind.XMP, Kind.IPTC)) {
            assertThat(Bytes.text(whole.metadata().block(kind))).containsAnyOf(trace, encoded);
            assertThat(Bytes.text(crop.block(kind))).doesNotContain(trace, encoded);
        }
        Pictures.write(whole.crop(1, 1, 4, 4), file);
        assertThat(text("exiftool -s3 -n -Make -ISO -GPSLatitude -Label -City", file)
                        .lines())
                .containsExactly("Acme", "200", "12.5", "Blue", "Paris");
        assertThat(whole.crop(0, 0, 12, 8).metadata()).isEqualTo(whole.metadata());
    }

    @Test
    void aCropLosesWhateverCouldHideAPreview() throws IOException {
        String preview = Base64.getEncoder().encodeToString(written(PLAIN, ImageFormat.PNG));
        TiffDirectory details = new TiffDirectory(ByteOrder.BIG_ENDIAN);
        details.put(0x927C, new TiffDirectory.Values(TiffDirectory.UNDEFINED, Bytes.of(preview)));
        TiffDirectory exif = new TiffDirectory(ByteOrder.BIG_ENDIAN);
        exif.put(34_665, new TiffDirectory.Nested(details));
        exif.put(34_377, new TiffDirectory.Values(TiffDirectory.BYTE, Bytes.of(preview)));
        Metadata crop = Metadata.NONE
                .with(Kind.EXIF, exif.serialise())
                .with(Kind.XMP, TestFiles.xmp("xmlns:a='urn:a' a:b='" + preview + "'", "<a:c>" + preview + "</a:c>"))
                .with(Kind.PNG_TEXT, PngText.entry("tEXt", Bytes.of("preview\0" + preview)))
                .forRegion(0, 0);
        assertThat(List.of(Kind.values()))
                .noneMatch(kind -> Bytes.text(crop.block(kind)).contains(preview));
    }

    @Test
    void aCropKeepsItsPlaceOnTheMap() {
        TiffDirectory moved =
                GeoTags.parse(TestFiles.described().crop(5, 2, 3, 3).metadata().block(Kind.GEOTIFF));
        assertThat(moved.reals(33_922)).containsExactly(0, 0, 0, 1010, 4994, 0);

        TiffDirectory other = new TiffDirectory(ByteOrder.LITTLE_ENDIAN);
        other.putReals(34_264, 2, 1, 0, 100, 1, -2, 0, 200, 0, 0, 0, 0, 0, 0, 0, 1);
        other.putReals(33_922, 0, 0, 0, 7, 8, 0, 10, 10, 0, 9, 9, 0);
        moved = GeoTags.parse(GeoTags.forRegion(other.serialise(), 5, 2));
        assertThat(moved.reals(34_264)).startsWith(2, 1, 0, 112, 1, -2, 0, 201);
        assertThat(moved.reals(33_922)).containsExactly(-5, -2, 0, 7, 8, 0, 5, 8, 0, 9, 9, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "http://ns.google.com/photos/1.0/camera/, MicroVideoOffset, ....ftypmp42, video",
        "http://ns.adobe.com/hdr-gain-map/1.0/, Version, another image, gain map",
    })
    void namesWhatWasAppendedAndStopsAnnouncingIt(String namespace, String property, String trailer, String name)
            throws IOException {
        byte[] xmp = TestFiles.xmp("xmlns:a='" + namespace + "' a:" + property + "='1' xmlns:b='urn:b' b:Kept='1'", "");
        byte[] jpeg = written(PLAIN.withMetadata(Metadata.NONE.with(Kind.XMP, xmp)), ImageFormat.JPEG);
        Picture picture = Pictures.read(Bytes.join(jpeg, Bytes.of(trailer)));
        assertThat(picture.notes()).singleElement().asString().contains(name);
        assertThat(Bytes.text(picture.metadata().block(Kind.XMP)))
                .contains("Kept")
                .doesNotContain(property);
    }

    @Test
    void unusableMetadataCostsOnlyItself() throws IOException {
        byte[] png = written(PLAIN, ImageFormat.PNG);
        byte[] wrongChecksum = withChunk(png, "eXIf", new byte[20]);
        wrongChecksum[45]++;
        for (byte[] file : List.of(
                wrongChecksum,
                withChunk(png, "eXIf", Bytes.of("not a TIFF structure")),
                withChunk(png, "iCCP", Bytes.of("icc\0\0not zlib")),
                withChunk(png, "iCCP", Bytes.of("icc\0\0"), TestFiles.deflated(new byte[200])),
                withChunk(png, "tEXt", Bytes.of("Raw profile type exif\0\nexif\n9\nzz")),
                withChunk(png, "pHYs", new byte[3]),
                withChunk(png, "cICP", new byte[1]),
                withChunk(png, "caBX", new byte[9]))) {
            assertOnlyNoted(file, PLAIN);
        }
        byte[] jpeg = written(PLAIN, ImageFormat.JPEG);
        for (String data :
                List.of("ICC_PROFILE\0\1\1", "ICC_PROFILE\0\2\3part", "Photoshop 3.0\0" + "8BIM\4\4\0\0\0\0\1\0")) {
            assertOnlyNoted(withSegment(jpeg, 0xE2, data), Pictures.read(jpeg));
        }
    }

    @Test
    void boundsCompressedMetadata() throws IOException {
        byte[] png = written(PLAIN, ImageFormat.PNG);
        byte[] bomb = TestFiles.deflated(new byte[Findings.MAX_BYTES + 1]);
        assertOnlyNoted(withChunk(png, "iCCP", Bytes.of("icc\0\0"), bomb), PLAIN);
        assertThat(Pictures.read(withChunk(png, "zTXt", Bytes.of("Title\0\0"), bomb))
                        .metadata()
                        .block(Kind.PNG_TEXT))
                .hasSizeLessThan(bomb.length + 20);
    }

    private static void assertOnlyNoted(byte[] file, Picture clean) throws IOException {
        Picture picture = Pictures.read(file);
        assertThat(rgba(picture)).isEqualTo(rgba(clean));
        assertThat(picture.metadata()).isEqualTo(Metadata.NONE);
        assertThat(picture.notes()).hasSize(1);
    }
}
