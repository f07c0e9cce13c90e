package io.github.jlic.codec;

import static io.github.jlic.codec.TestPictures.psnr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.quality.Bjontegaard;
import io.github.jlic.codec.quality.Curve;
import io.github.jlic.codec.quality.Delta;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KodakTest extends WithCodec {
    /** The 24 images after optipng 0.7.7 with {@code -strip all}. */
    private static final long OPTIMISED_PNG_BYTES = 15_365_609;

    @Test
    void realFilesMatchTheEstimatedCurveOfTheStartingWeights() throws IOException {
        JsonObject estimated = JsonParser.parseString(Files.readString(SharedData.path("model/start.kodak.json")))
                .getAsJsonObject()
                .getAsJsonObject("results");
        List<Curve.Point> anchor = new ArrayList<>();
        for (int i = 0; i < estimated.getAsJsonArray("bpp").size(); i++) {
            anchor.add(new Curve.Point(
                    estimated.getAsJsonArray("bpp").get(i).getAsDouble(),
                    estimated.getAsJsonArray("psnr-rgb").get(i).getAsDouble()));
        }
        String start = SharedData.path("model/start.safetensors").toString();
        List<Curve.Point> real = List.of(meanPoint(start, 40), meanPoint(start, 60));
        assertThat(Bjontegaard.rate(new Curve(real), new Curve(anchor)))
                .isInstanceOfSatisfying(
                        Delta.Value.class, delta -> assertThat(delta.value()).isBetween(-2.0, 2.0));
    }

    /** The figures that the first release measured. */
    @ParameterizedTest
    @CsvSource({"15, 0.22289, 30.0694", "75, 1.24658, 39.2925"})
    void theFirstModelKeepsItsCurve(int quality, double bpp, double decibels) throws IOException {
        Curve.Point point = meanPoint("0e12af42", quality);
        assertThat(point.bpp()).isCloseTo(bpp, withinPercentage(0.2));
        assertThat(point.quality()).isCloseTo(decibels, within(0.01));
    }

    private static Curve.Point meanPoint(String model, int quality) throws IOException {
        List<Picture> images = images();
        double bpp = 0;
        double psnr = 0;
        try (Jlic jlic = Jlic.builder().model(model).open()) {
            for (Picture image : images) {
                byte[] file = jlic.encode(image, EncodeOptions.quality(quality).withTune(Tune.PSNR));
                bpp += JlicInfo.read(file).bitsPerPixel() / images.size();
                psnr += psnr(image, jlic.decodePicture(file)) / images.size();
            }
        }
        return new Curve.Point(bpp, psnr);
    }

    @Test
    void losslessFilesAreAFifthSmallerThanOptimisedPng() throws IOException {
        long bytes = 0;
        for (Picture image : images()) {
            bytes += JLIC.encode(image, EncodeOptions.lossless()).length;
        }
        assertThat(bytes).isLessThan(OPTIMISED_PNG_BYTES * 80 / 100);
    }

    private static List<Picture> images() throws IOException {
        try (Stream<Path> files = Files.list(SharedData.path("data/kodak"))) {
            return files.map(file -> TestPictures.read(file).withMetadata(Metadata.NONE))
                    .toList();
        }
    }
}
