package io.github.jlic.cli;

import static io.github.jlic.cli.Run.jlic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchCommandsTest {
    @TempDir
    Path folder;

    @Test
    void benchWritesAReportThatBdAndPlotRead() throws IOException {
        Files.copy(image("a"), folder.resolve("a.png"));
        Files.copy(image("c"), folder.resolve("c.png"));
        Path out = folder.resolve("report");
        Object[] command = {"bench", folder, "--codecs", "jlic,jpeg", "--settings", "jlic=30,75", "--out", out};

        String table = jlic(command).succeeds().out();
        assertThat(table)
                .contains("2 images", "against JPEG")
                .containsPattern("jlic +-\\d\\d\\.\\d% +-\\d.* to .* 2 of 2 ");
        assertThat(jlic(command).succeeds().out())
                .as("the same times come from the cache, and the plot is not taken for an image")
                .isEqualTo(table);
        assertThat(out.toFile().list())
                .contains("jlic.json", "jpeg.json", "images.csv", "plot.svg", "plot.png", "index.html");

        JsonObject results = json(Files.readString(out.resolve("jlic.json"))).getAsJsonObject("results");
        assertThat(results.keySet()).contains("bpp", "psnr-rgb", "ms-ssim-rgb", "encoding_time", "decoding_time");
        assertThat(jlic("bd", out.resolve("jlic.json"), out.resolve("jpeg.json"))
                        .succeeds()
                        .out())
                .containsPattern("BD-rate +-\\d\\d\\.\\d% +\\(95%: ");

        Path plot = folder.resolve("plot.png");
        jlic("plot", out.resolve("jlic.json"), "--metric", "ms-ssim-rgb", "--out", plot)
                .succeeds();
        assertThat(Pictures.read(plot).width()).isEqualTo(1800);
        jlic("plot", out.resolve("jlic.json"), "--out", plot).failsWith("--force");
    }

    @Test
    void theLookIsRecordedAndJudgedBySsimulacra2() throws IOException {
        Path out = folder.resolve("report");
        assertThat(jlic(
                                "bench",
                                image("d"),
                                "--codecs",
                                "jlic,jpeg",
                                "--settings",
                                "jlic=30,75",
                                "--tune",
                                "look",
                                "--no-butteraugli",
                                "-o",
                                out)
                        .succeeds()
                        .out())
                .contains("tune look; SSIMULACRA2", "trained on SSIMULACRA2");
        JsonObject result = json(Files.readString(out.resolve("jlic.json")));
        assertThat(result.getAsJsonObject("meta").get("tune").getAsString()).isEqualTo("look");
        assertThat(result.getAsJsonObject("results").keySet())
                .contains("ssimulacra2")
                .doesNotContain("butteraugli-3");
        JsonObject values = json(jlic("bd", out.resolve("jlic.json"), out.resolve("jpeg.json"), "--json")
                .succeeds()
                .out());
        assertThat(values.get("metric").getAsString()).isEqualTo("ssimulacra2");
        assertThat(values.getAsJsonObject("per_image").get("wins").getAsInt()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"psnr-rgb,-20.1%", "ssimulacra2,+20.5%", "butteraugli-3,+14.3%"})
    void bdReadsPerceptualCurves(String metric, String rate) {
        Path curves = SharedData.path("reference/perceptual");
        assertThat(jlic(
                                "bd",
                                curves.resolve("valid-jlic.json"),
                                curves.resolve("valid-avif-iq.json"),
                                "--metric",
                                metric)
                        .succeeds()
                        .out())
                .contains("mean curves", rate);
    }

    @Test
    void benchRefusesBeforeItMeasures() throws IOException {
        Path page = Files.writeString(folder.resolve("index.html"), "mine");
        jlic("bench", image("d"), "--codecs", "jpeg", "--out", folder).failsWith("--force");
        jlic("bench", image("d"), "--codecs", "jpeg", "--anchor", "vtm", "--out", folder)
                .failsWith("choose from jpeg");
        jlic("bench", image("d"), "--codecs", "jpeg", "--settings", "jpeg=101", "--out", folder)
                .failsWith("101");
        jlic("bench", image("d"), "--codecs", "jlic", "--model", page, "--out", folder)
                .failsWith("model");
        assertThat(folder.toFile().list()).containsExactly("index.html");
        assertThat(page).hasContent("mine");
    }

    @Test
    void compareGivesTheReferenceValuesOrSaysWhyNot() {
        JsonObject values = json(jlic("compare", image("a"), image("a-jpeg90"), "--json")
                .succeeds()
                .out());
        assertThat(values.get("psnr-rgb").getAsDouble()).isCloseTo(37.98087, within(1e-5));
        assertThat(values.get("ms-ssim-rgb").getAsDouble()).isCloseTo(0.99346, within(1e-5));
        assertThat(values.get("ssimulacra2").getAsDouble()).isCloseTo(85.591, within(0.05));
        assertThat(jlic("compare", image("d"), image("d"), "--json").succeeds().out())
                .contains("\"psnr-rgb\":null", "\"ssim-rgb\":1.0", "\"ms-ssim-rgb\":null");
        assertThat(jlic("compare", image("d"), image("d")).out()).contains("infinite", "too small");
        jlic("compare", image("a"), image("d")).failsWith("256x192 and 47x33");
    }

    @Test
    void bdGivesTheReferenceValuesOrSaysWhyNot() throws IOException {
        JsonObject values = json(jlic("bd", published("webp"), published("jpeg"), "--json")
                .succeeds()
                .out());
        assertThat(values.get("bd_rate_percent").getAsDouble()).isCloseTo(-36.176165, within(1e-6));
        assertThat(values.get("bd_quality_db").getAsDouble()).isCloseTo(2.675828, within(1e-6));
        jlic("bd", published("paper-elic2022_ms-ssim"), published("jpeg")).failsWith("--metric");
        jlic("bd", curve("[5, 6]", "[50, 52]"), published("jpeg")).failsWith("do not overlap");
        jlic("bd", curve("[1, 2]", "[35, 33]"), published("jpeg")).failsWith("not monotone");
    }

    private Path curve(String bpp, String psnr) throws IOException {
        return Files.writeString(
                folder.resolve("curve.json"), "{\"results\": {\"bpp\": " + bpp + ", \"psnr-rgb\": " + psnr + "}}");
    }

    private static Path image(String name) {
        return SharedData.path("reference/metrics/" + name + ".png");
    }

    private static Path published(String name) {
        return SharedData.path("reference/published/kodak/" + name + ".json");
    }

    private static JsonObject json(String text) {
        return JsonParser.parseString(text).getAsJsonObject();
    }
}
