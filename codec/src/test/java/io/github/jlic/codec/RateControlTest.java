package io.github.jlic.codec;

import static io.github.jlic.codec.TestPictures.photo;
import static io.github.jlic.codec.TestPictures.psnr;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.quality.Ssimulacra2;
import io.github.jlic.models.coding.Quality;
import io.github.jlic.models.coding.Settings;
import io.github.jlic.parallel.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RateControlTest extends WithCodec {
    private static final Picture PICTURE = photo(200, 160);

    @ParameterizedTest
    @ValueSource(ints = {1500, 4000, 7000})
    void meetsASize(int bytes) throws IOException {
        assertThat(JLIC.encode(PICTURE, EncodeOptions.size(bytes))).hasSizeBetween(bytes * 98 / 100, bytes);
    }

    @Test
    void countsAlphaAndMetadataInARate() throws IOException {
        byte[] exif = new byte[2000];
        new Random(6).nextBytes(exif);
        Picture picture = photo(new PictureLayout(200, 160, false, true, 8))
                .withMetadata(Metadata.NONE.with(Metadata.Kind.EXIF, exif));
        assertThat(JlicInfo.read(JLIC.encode(picture, EncodeOptions.bitsPerPixel(1.5)))
                        .bitsPerPixel())
                .isBetween(1.47, 1.5);
        assertFails(Reason.UNREACHABLE, "it can have from", () -> JLIC.encode(picture, EncodeOptions.size(1000)));
    }

    @ParameterizedTest
    @ValueSource(doubles = {29.5, 31, 33, 38.5, 44, 47, 52})
    void meetsAPsnr(double decibels) throws IOException {
        for (Picture picture : List.of(PICTURE, TestPictures.stripedPhoto(PICTURE.layout(), 50, 20))) {
            Picture decoded = JLIC.decodePicture(JLIC.encode(picture, EncodeOptions.psnr(decibels)));
            assertThat(psnr(picture, decoded)).isBetween(decibels, decibels + 0.1);
        }
    }

    @Test
    void meetsAPsnrWhereItJittersBetweenNeighbouringQualities() throws IOException {
        Picture small = photo(48, 48);
        for (double decibels = 33; decibels < 38; decibels += 0.25) {
            Picture decoded = JLIC.decodePicture(JLIC.encode(small, EncodeOptions.psnr(decibels)));
            assertThat(psnr(small, decoded)).isBetween(decibels, decibels + 0.1);
        }
    }

    @Test
    void meetsASizeAtAHigherEffortAndReportsProgress() throws IOException {
        List<Double> shares = new ArrayList<>();
        byte[] file = JLIC.encode(
                photo(96, 96), EncodeOptions.size(1200).withEffort(1).withProgress(shares::add));
        assertThat(file).hasSizeBetween(1176, 1200);
        assertThat(shares).isSorted().hasSizeGreaterThan(2).endsWith(1.0);
    }

    @Test
    void aSearchOfTheStepLowersTheCost() throws IOException {
        Picture picture = photo(192, 192);
        List<Double> costs = new ArrayList<>();
        for (int effort = 0; effort <= 2; effort++) {
            byte[] file = JLIC.encode(
                    picture, EncodeOptions.quality(40).withTune(Tune.PSNR).withEffort(effort));
            double error = 3 * 192 * 192 * 255.0 * 255 / Math.pow(10, psnr(picture, JLIC.decodePicture(file)) / 10);
            costs.add(Byte.SIZE * file.length + Settings.bitsPerError(Quality.step(40)) * error);
            assertThat(JlicInfo.read(file).quality().orElseThrow())
                    .isIn(effort < 2 ? List.of(40.0) : List.of(37.0, 40.0, 43.0));
        }
        assertThat(costs).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(costs.getLast()).isLessThan(0.99 * costs.getFirst());
    }

    @Test
    void anUnreachableSizeGivesTheRange() throws IOException {
        int least = JLIC.encode(PICTURE, EncodeOptions.quality(0)).length;
        int most = JLIC.encode(PICTURE, EncodeOptions.lossless()).length;
        assertFails(Reason.UNREACHABLE, "from " + least + " bytes", () -> JLIC.encode(PICTURE, EncodeOptions.size(50)));
        assertFails(Reason.UNREACHABLE, "to " + most + " bytes", () -> JLIC.encode(PICTURE, EncodeOptions.size(50)));
    }

    @Test
    void aFloorBelowQualityZeroGetsThatFile() throws IOException {
        assertThat(JLIC.encode(PICTURE, EncodeOptions.psnr(10)))
                .isEqualTo(JLIC.encode(PICTURE, EncodeOptions.quality(0).withTune(Tune.PSNR)));
    }

    @ParameterizedTest
    @ValueSource(doubles = {55, 70, 90, 93, 96})
    void meetsAScore(double score) throws IOException {
        Picture decoded = JLIC.decodePicture(JLIC.encode(PICTURE, EncodeOptions.score(score)));
        assertThat(Ssimulacra2.score(PICTURE, decoded, new Workers(1)).orElseThrow())
                .isBetween(score, score + 1);
    }

    @Test
    void everySizeUpToLosslessIsMetAndLooksBetterThanTheLast() throws IOException {
        int lossless = JLIC.encode(PICTURE, EncodeOptions.lossless()).length;
        List<Double> scores = new ArrayList<>();
        for (int percent = 30; percent < 100; percent += 13) {
            int bytes = lossless * percent / 100;
            byte[] file = JLIC.encode(PICTURE, EncodeOptions.size(bytes));
            assertThat(file.length).isBetween(bytes * 98 / 100, bytes);
            scores.add(Ssimulacra2.score(PICTURE, JLIC.decodePicture(file), new Workers(1))
                    .orElseThrow());
        }
        assertThat(scores).isSorted();
    }

    @Test
    void takesALosslessFileThatFits() throws IOException {
        Picture text = TestPictures.text(PICTURE.layout());
        assertThat(JlicInfo.read(JLIC.encode(PICTURE, EncodeOptions.size(1_000_000)))
                        .lossless())
                .isTrue();
        assertThat(JlicInfo.read(JLIC.encode(text, EncodeOptions.size(5000))).lossless())
                .isTrue();
        assertThat(JlicInfo.read(JLIC.encode(text, EncodeOptions.psnr(40))).lossless())
                .isTrue();
    }

    @Test
    void theSearchIsQuickOnACurveAndEndsOnAStep() {
        List<Integer> tried = new ArrayList<>();
        QualitySearch<Integer> curve = new QualitySearch<>(3.0, 3.02, 0.0003, 9999, q -> Math.log(1 + q * (q / 2e5)));
        int found = curve.run(6000, quality -> {
                    tried.add(quality);
                    return quality;
                })
                .under();
        assertThat(curve.measure().applyAsDouble(found)).isBetween(3.0, 3.02);
        assertThat(tried).hasSizeLessThanOrEqualTo(8);

        QualitySearch<Integer> step = new QualitySearch<>(0.4, 0.6, 0.001, 9999, q -> q < 1234 ? 0 : 1);
        assertThat(step.run(6000, quality -> quality)).isEqualTo(new QualitySearch.Result<>(1233, 1234, false));
    }
}
