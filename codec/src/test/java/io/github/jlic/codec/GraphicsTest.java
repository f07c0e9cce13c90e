package io.github.jlic.codec;

import static io.github.jlic.codec.TestPictures.psnr;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.palette.ColourReducer;
import io.github.jlic.codec.quality.Ssimulacra2;
import io.github.jlic.models.coding.Quality;
import io.github.jlic.parallel.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The route that reduces a picture's colours. */
class GraphicsTest extends WithCodec {
    private static final Picture RINGS = TestPictures.rings(PictureLayout.rgb(240, 180));

    @ParameterizedTest
    @CsvSource({"false,false,8", "true,false,8", "false,true,8", "false,false,16"})
    void aDrawingGetsFewerColoursAndKeepsItsPaperAndAlpha(boolean grey, boolean alpha, int depth) throws IOException {
        PictureLayout layout = new PictureLayout(240, 180, grey, alpha, depth);
        Picture picture = TestPictures.rings(layout);
        byte[] file = JLIC.encode(picture, EncodeOptions.quality(40));

        JlicInfo info = JlicInfo.read(file);
        assertThat(info.modelId()).isEmpty();
        assertThat(info.lossless()).isFalse();
        assertThat(info.quality()).hasValue(40);
        assertThat(file.length).isLessThan(JLIC.encode(picture, EncodeOptions.lossless()).length);
        try (Jlic withoutModel = Jlic.builder().model("absent.safetensors").open()) {
            Picture decoded = withoutModel.decodePicture(file);
            assertThat(TestPictures.worstWindow(picture, decoded, 64, 0)).isLessThan(Quality.step(40) / 2);
            assertThat(decoded.read(40, 31, 1, 1)).isEqualTo(picture.read(40, 31, 1, 1));
            if (alpha) {
                assertThat(TestPictures.alpha(decoded)).isEqualTo(TestPictures.alpha(picture));
            }
        }
    }

    @Test
    void aPaletteThatIsRefusedGivesWayToTheFirstThatIsNot() {
        ColourReducer reducer =
                ColourReducer.of(RINGS, Double.POSITIVE_INFINITY).orElseThrow();
        double error = 3.0 * 240 * 180 * 255 * 255 / 1e4;
        Picture first = reducer.within(error, copy -> true).orElseThrow();
        double wanted = psnr(RINGS, first) + 1e-6;

        Picture next = reducer.within(error, copy -> psnr(RINGS, copy) > wanted).orElseThrow();

        assertThat(colours(next)).isEqualTo(colours(first) + 1);
        assertThat(reducer.within(error, copy -> false)).isEmpty();
    }

    private static long colours(Picture picture) {
        int[] rgb = TestPictures.samples(picture);
        return IntStream.range(0, rgb.length / 3)
                .map(i -> (rgb[3 * i] << 16) | (rgb[3 * i + 1] << 8) | rgb[3 * i + 2])
                .distinct()
                .count();
    }

    /** A gradient has more solid colours than a palette holds. */
    @ParameterizedTest
    @ValueSource(ints = {0, 40})
    void sizeAndPsnrRiseWithTheQuality(int gradientRows) throws IOException {
        int[] rings = TestPictures.samples(RINGS);
        Picture picture = TestPictures.paint(
                RINGS.layout(),
                (x, y, channel) -> y >= gradientRows
                        ? rings[3 * (y * RINGS.width() + x) + channel]
                        : channel == 0 ? x / 5 * 5 : y / 4 * 20);
        List<Integer> sizes = new ArrayList<>();
        List<Double> decibels = new ArrayList<>();
        for (int quality = 0; quality < 100; quality += 11) {
            byte[] file = JLIC.encode(picture, EncodeOptions.quality(quality));
            sizes.add(file.length);
            decibels.add(psnr(picture, JLIC.decodePicture(file)));
        }
        assertThat(sizes).isSorted();
        assertThat(decibels).isSorted();
    }

    @Test
    void aLittleFaintInkDoesNotMergeWithItsPaper() throws IOException {
        int[] rings = TestPictures.samples(RINGS);
        Picture marked = TestPictures.paint(
                RINGS.layout(),
                (x, y, channel) -> Math.abs(x - 40) < 4 && Math.abs(y - 31) < 4 && channel > 0
                        ? 220
                        : rings[3 * (y * RINGS.width() + x) + channel]);
        byte[] file = JLIC.encode(marked, EncodeOptions.quality(30));

        assertThat(JlicInfo.read(file).modelId()).isEmpty();
        assertThat(JLIC.decodePicture(file).read(40, 31, 1, 1)[1]).isLessThan(240);
    }

    @ParameterizedTest
    @ValueSource(doubles = {32, 41.5, 52})
    void meetsAPsnr(double decibels) throws IOException {
        byte[] file = JLIC.encode(RINGS, EncodeOptions.psnr(decibels));

        assertThat(JlicInfo.read(file).modelId()).isEmpty();
        assertThat(psnr(RINGS, JLIC.decodePicture(file))).isBetween(decibels, decibels + 0.1);
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 70})
    void meetsASize(int quality) throws IOException {
        byte[] plain = JLIC.encode(RINGS, EncodeOptions.quality(quality));
        int bytes = plain.length * 11 / 10;

        byte[] file = JLIC.encode(RINGS, EncodeOptions.size(bytes));

        assertThat(file).hasSizeBetween(bytes * 98 / 100, bytes);
        assertThat(psnr(RINGS, JLIC.decodePicture(file))).isGreaterThan(psnr(RINGS, JLIC.decodePicture(plain)));
    }

    @Test
    void aSizeThatSomeQualityReachesIsNotRefused() throws IOException {
        for (int quality = 0; quality < 30; quality += 5) {
            int bytes = JLIC.encode(RINGS, EncodeOptions.quality(quality)).length;
            assertThat(JLIC.encode(RINGS, EncodeOptions.size(bytes)).length).isLessThanOrEqualTo(bytes);
        }
    }

    @Test
    void meetsAScore() throws IOException {
        byte[] file = JLIC.encode(RINGS, EncodeOptions.score(80));
        assertThat(JlicInfo.read(file).modelId()).isEmpty();
        assertThat(Ssimulacra2.score(RINGS, JLIC.decodePicture(file), new Workers(1))
                        .orElseThrow())
                .isBetween(80.0, 81.0);
    }

    @Test
    void aPhotographOnWhiteStaysWithTheModel() throws IOException {
        int[] photo = TestPictures.samples(TestPictures.photo(120, 120));
        Picture framed = TestPictures.paint(
                PictureLayout.rgb(400, 120), (x, y, channel) -> x < 120 ? photo[3 * (y * 120 + x) + channel] : 255);

        assertThat(JlicInfo.read(JLIC.encode(framed, EncodeOptions.DEFAULT)).modelId())
                .isPresent();
    }
}
