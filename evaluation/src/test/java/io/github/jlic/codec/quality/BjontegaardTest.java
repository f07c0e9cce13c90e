package io.github.jlic.codec.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jlic.codec.quality.Curve.Point;
import io.github.jlic.codec.quality.Delta.Undefined;
import io.github.jlic.codec.quality.Delta.Value;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BjontegaardTest {
    private static final Curve ANCHOR = curve(0.25, 28, 0.5, 31, 1, 35);

    @Test
    void matchesScipy() throws IOException {
        JsonArray cases = json("reference/metrics/bd.json").getAsJsonArray();
        assertThat(cases).hasSizeGreaterThan(10);
        for (JsonElement element : cases) {
            JsonObject expected = element.getAsJsonObject();
            Metric metric =
                    expected.get("metric").getAsString().equals("psnr-rgb") ? Metric.PSNR_RGB : Metric.MS_SSIM_RGB;
            Curve test = published(expected.get("test").getAsString(), metric);
            Curve anchor = published(expected.get("anchor").getAsString(), metric);
            check(Bjontegaard.rate(test, anchor), expected, "bd_rate_percent", "quality_overlap");
            check(Bjontegaard.quality(test, anchor), expected, "bd_quality_db", "bpp_overlap");
        }
    }

    @Test
    void twoPointsAreAStraightLine() {
        var delta = (Value) Bjontegaard.rate(curve(0.5, 30, 1, 34), curve(1, 30, 4, 38));
        assertThat(delta.value()).isCloseTo(-50, within(1e-9));
    }

    @Test
    void interpolationKeepsThePointsAndTheFigure() {
        Curve dense = ANCHOR.interpolated(8);
        assertThat(dense.points()).hasSize(17).containsAll(ANCHOR.points());
        assertThat(((Value) Bjontegaard.quality(dense, ANCHOR)).value()).isCloseTo(0, within(1e-4));
    }

    @Test
    void saysWhyThereIsNoFigure() {
        assertThat(Bjontegaard.rate(curve(2, 40, 3, 43), ANCHOR)).isEqualTo(Undefined.NO_OVERLAP);
        assertThat(Bjontegaard.quality(curve(1, 30, 3, 43), ANCHOR)).isEqualTo(Undefined.NO_OVERLAP);
        assertThat(Bjontegaard.rate(curve(0.3, 31, 0.6, 30), ANCHOR)).isEqualTo(Undefined.TEST_NOT_MONOTONE);
        assertThat(Bjontegaard.rate(ANCHOR, curve(0.3, 30, 0.3, 31))).isEqualTo(Undefined.ANCHOR_NOT_MONOTONE);
        assertThat(Bjontegaard.rate(curve(0.3, 30, 0.3, 30), ANCHOR)).isEqualTo(Undefined.TEST_TOO_SHORT);
        assertThat(Bjontegaard.rate(ANCHOR, curve())).isEqualTo(Undefined.ANCHOR_TOO_SHORT);
    }

    private static void check(Delta delta, JsonObject expected, String value, String range) {
        var actual = (Value) delta;
        JsonArray overlap = expected.getAsJsonArray(range);
        assertThat(actual.value())
                .as("%s", expected)
                .isCloseTo(expected.get(value).getAsDouble(), within(1e-9));
        assertThat(actual.from()).isCloseTo(overlap.get(0).getAsDouble(), within(1e-9));
        assertThat(actual.to()).isCloseTo(overlap.get(1).getAsDouble(), within(1e-9));
    }

    private static Curve curve(double... pairs) {
        return new Curve(IntStream.range(0, pairs.length / 2)
                .mapToObj(i -> new Point(pairs[2 * i], pairs[2 * i + 1]))
                .toList());
    }

    private static Curve published(String file, Metric metric) throws IOException {
        JsonObject results =
                json("reference/published/kodak/" + file).getAsJsonObject().getAsJsonObject("results");
        JsonArray bpp = results.getAsJsonArray("bpp");
        JsonArray values = results.getAsJsonArray(metric.key());
        return new Curve(IntStream.range(0, bpp.size())
                .mapToObj(i -> new Point(
                        bpp.get(i).getAsDouble(), metric.decibels(values.get(i).getAsDouble())))
                .toList());
    }

    private static JsonElement json(String name) throws IOException {
        return JsonParser.parseString(Files.readString(SharedData.path(name)));
    }
}
