package io.github.jlic.codec;

import static io.github.jlic.codec.TestPictures.paint;
import static io.github.jlic.codec.TestPictures.samples;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import java.awt.Rectangle;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Nothing is kept that its owner has hidden or cut away. */
class PrivacyTest extends WithCodec {
    private static final PictureLayout LAYOUT = new PictureLayout(140, 100, false, true, 8);

    static Stream<Picture> pictures() {
        return Stream.of(TestPictures.photo(LAYOUT), TestPictures.text(LAYOUT), TestPictures.rings(LAYOUT));
    }

    @ParameterizedTest
    @MethodSource("pictures")
    void aLossyFileDoesNotDependOnHiddenColour(Picture shown) throws IOException {
        Picture first = masked(shown, TestPictures.noise(LAYOUT));
        Picture second = masked(shown, TestPictures.photo(LAYOUT));
        for (EncodeOptions options :
                List.of(EncodeOptions.DEFAULT, EncodeOptions.size(1_000_000), EncodeOptions.score(85))) {
            byte[] file = JLIC.encode(first, options);
            assertThat(file).isEqualTo(JLIC.encode(second, options));
            assertThat(JlicInfo.read(file).lossless()).isFalse();
        }
        assertThat(samples(JLIC.decodePicture(JLIC.encode(first, EncodeOptions.lossless()))))
                .isEqualTo(samples(first));
    }

    @Test
    void hiddenAreasCostLittle() throws IOException {
        Picture photo = TestPictures.photo(LAYOUT);
        int alone = JLIC.encode(photo.crop(0, 0, 48, 100), EncodeOptions.DEFAULT).length;
        assertThat(JLIC.encode(masked(photo, TestPictures.noise(LAYOUT)), EncodeOptions.DEFAULT).length)
                .isLessThan(alone * 14 / 10);
    }

    @Test
    void aRegionHasNoThumbnailOfTheWhole() throws IOException {
        String xmp = """
                <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
                <rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:g="http://ns.adobe.com/xap/1.0/g/img/">
                <xmp:Label>kept</xmp:Label><xmp:Thumbnails><rdf:Alt><rdf:li rdf:parseType="Resource">
                <g:image>SECRET</g:image></rdf:li></rdf:Alt></xmp:Thumbnails></rdf:Description></rdf:RDF></x:xmpmeta>""";
        Picture picture =
                TestPictures.photo(40, 40).withMetadata(Metadata.NONE.with(Metadata.Kind.XMP, xmp.getBytes(UTF_8)));
        Picture region = JLIC.decodePicture(JLIC.encode(picture, EncodeOptions.lossless()), new Rectangle(8, 8));
        assertThat(new String(region.metadata().get(Metadata.Kind.XMP).orElseThrow(), UTF_8))
                .contains("kept")
                .doesNotContain("SECRET");
    }

    private static Picture masked(Picture shown, Picture hidden) {
        int[] front = samples(shown);
        int[] back = samples(hidden);
        return paint(
                LAYOUT,
                (x, y, channel) -> channel == 3
                        ? (x < 48 ? 255 : 0)
                        : (x < 48 ? front : back)[4 * (y * LAYOUT.width() + x) + channel]);
    }
}
