package io.github.jlic.codec;

import static io.github.jlic.codec.TestPictures.largestDifference;
import static io.github.jlic.codec.TestPictures.paint;
import static io.github.jlic.codec.TestPictures.psnr;
import static io.github.jlic.codec.TestPictures.samples;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sixteen-bit pictures that are not photographs over the full range. */
class DeepPictureTest extends WithCodec {
    private static final PictureLayout DEEP = new PictureLayout(160, 120, false, false, 16);
    private static final Picture PHOTO = TestPictures.photo(DEEP);
    private static final int[] SAMPLES = samples(PHOTO);

    @ParameterizedTest
    @CsvSource({"0, 16", "30000, 32", "65000, 128"})
    void aNarrowRangeIsAsGoodAsAFullOne(int offset, int divisor) throws IOException {
        Picture narrow = mapped(PHOTO, sample -> offset + sample / divisor);
        byte[] file = JLIC.encode(narrow, EncodeOptions.DEFAULT);
        Picture stretched = mapped(JLIC.decodePicture(file), sample -> (sample - offset) * divisor + divisor / 2);

        assertThat(JlicInfo.read(file).lossless()).isFalse();
        assertThat(psnr(PHOTO, stretched)).isGreaterThan(psnr(PHOTO, roundTrip(PHOTO)) - 0.5);
    }

    @Test
    void aPsnrIsMeasuredInTheRangeThatIsUsed() throws IOException {
        Picture narrow = mapped(PHOTO, sample -> sample / 16);
        Picture decoded = JLIC.decodePicture(JLIC.encode(narrow, EncodeOptions.psnr(36)));
        assertThat(psnr(PHOTO, mapped(decoded, sample -> 16 * sample + 8))).isBetween(36.0, 36.5);
    }

    @Test
    void linearLightLooksAsGoodAsItsTwin() throws IOException {
        Metadata linear = Metadata.NONE.with(
                Metadata.Kind.PNG_COLOUR,
                ByteBuffer.allocate(8)
                        .put(new byte[] {'g', 'A', 'M', 'A'})
                        .putInt(100_000)
                        .array());
        Picture light = mapped(PHOTO, sample -> power(sample, 2.2)).withMetadata(linear);
        Picture shown = mapped(roundTrip(light), sample -> power(sample, 1 / 2.2));
        assertThat(psnr(PHOTO, shown)).isGreaterThan(psnr(PHOTO, roundTrip(PHOTO)) - 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1500})
    void labelsComeBackExactly(int spacing) throws IOException {
        Picture labels =
                paint(new PictureLayout(200, 150, true, false, 16), (x, y, _) -> (x / 25 + 8 * (y / 30)) * spacing);
        assertThat(largestDifference(labels, roundTrip(labels))).isZero();
    }

    @Test
    void aHotPixelDoesNotFlattenTheRest() throws IOException {
        Picture hot =
                paint(DEEP, (x, y, channel) -> x + y == 0 ? 65535 : SAMPLES[3 * (y * DEEP.width() + x) + channel] / 16);
        assertThat(largestDifference(hot, roundTrip(hot))).isZero();
    }

    private static int power(int sample, double exponent) {
        return (int) Math.round(65535 * Math.pow(sample / 65535.0, exponent));
    }

    private static Picture mapped(Picture picture, IntUnaryOperator function) {
        int[] samples = samples(picture);
        return paint(
                DEEP,
                (x, y, channel) ->
                        Math.clamp(function.applyAsInt(samples[3 * (y * DEEP.width() + x) + channel]), 0, 65535));
    }

    private static Picture roundTrip(Picture picture) throws IOException {
        return JLIC.decodePicture(JLIC.encode(picture, EncodeOptions.DEFAULT));
    }
}
