package io.github.jlic.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.bench.Fixtures;
import io.github.jlic.bench.result.Comparisons;
import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.ResultFile;
import io.github.jlic.bench.run.Run;
import io.github.jlic.bench.run.Summary;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.codec.quality.Metric;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it allows no such file names")
class ReportTest {
    private static final String IMAGE = "=1+1,\"<img src=x onerror=alert(1)>\" $1.png";
    private static final String CURVE = "</script><b>Paper /*{page}*/";

    @TempDir
    static Path out;

    private static List<Result> results;

    @BeforeAll
    static void writeReport(@TempDir Path images) throws IOException {
        Pictures.write(Fixtures.waves(260, 170, 1), images.resolve(IMAGE));
        Pictures.write(Fixtures.waves(170, 170, 2), images.resolve("b.png"));
        Path paper = Files.writeString(out.resolve("paper.json"), """
                {"name": "%s", "results": {"bpp": [0.2, 0.5, 1], "psnr-rgb": [28, 34, 39]}}
                """.formatted(CURVE));
        Run run = Fixtures.run(images, Fixtures.codecs(out, "", "jpeg", "png"), out.resolve("cache"));
        results = ResultFile.append(new Summary(run).results(), List.of(paper));
        new Report(IMAGE, run, results, 2, results.getFirst(), Metric.PSNR_RGB, List.of(IMAGE)).write(out);
    }

    @Test
    void namesStayTextInTheTable() throws IOException {
        try (Reader reader = Files.newBufferedReader(out.resolve("images.csv"))) {
            List<CSVRecord> rows =
                    CSVFormat.RFC4180.builder().setHeader().get().parse(reader).getRecords();
            assertThat(rows).hasSize(2 * 7).allMatch(CSVRecord::isConsistent);
            assertThat(rows.getFirst().get("image")).isEqualTo("'" + IMAGE);
            assertThat(Double.parseDouble(rows.getFirst().get("bpp")))
                    .isEqualTo(8.0 * Long.parseLong(rows.getFirst().get("bytes")) / 260 / 170);
        }
    }

    @Test
    void bothPlotsShowTheCurves() throws Exception {
        var xml = DocumentBuilderFactory.newInstance();
        xml.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        var svg = xml.newDocumentBuilder().parse(out.resolve("plot.svg").toFile());
        assertThat(svg.getDocumentElement().getTagName()).isEqualTo("svg");
        assertThat(Files.readString(out.resolve("plot.svg"))).contains("stroke-dasharray");
        int[] pixels = Pictures.read(out.resolve("plot.png")).toImage().getRGB(0, 0, 1800, 1200, null, 0, 1800);
        for (int curve : new int[] {0, 2}) {
            int colour = 0xff000000 | Palette.colour(curve);
            assertThat(Arrays.stream(pixels).filter(pixel -> pixel == colour).count())
                    .isGreaterThan(1000);
        }
    }

    @Test
    void thePageWorksInABrowser() throws IOException {
        try (var browser = Browser.start()) {
            RemoteWebDriver page = browser.driver();
            page.get(out.resolve("index.html").toUri().toString());

            assertThat(text(page, "#title")).isEqualTo(IMAGE);
            assertThat(text(page, "#notes")).isEqualTo(IMAGE);
            assertThat(page.findElements(By.cssSelector("b, img[src=x]"))).isEmpty();
            assertThat(text(page, "#deltas")).contains(CURVE, rate(2, 0), "lossless");

            hoverOverFirstPoint(page);
            assertThat(page.executeScript("return Chart.getChart('curves').tooltip.body[0].lines.join()"))
                    .asString()
                    .matches("0\\.\\d{3} bpp,PSNR \\d\\d\\.\\d\\d dB,setting 5");

            find(page, "#anchor option:nth-child(3)").click();
            assertThat(text(page, "#deltas")).contains(rate(0, 2));
            assertThat(page.executeScript("return Chart.getChart('speed').data.datasets.map(d => d.label)"))
                    .isEqualTo(List.of("JPEG"));

            find(page, "#metric button:nth-child(4)").click();
            assertThat(text(page, "#deltas")).contains("BD-MS-SSIM", "no MS-SSIM values");
            assertThat(page.executeScript("return Chart.getChart('curves').data.datasets[0].data[0].y"))
                    .isEqualTo(results.getFirst()
                            .means()
                            .points(Metric.MS_SSIM_RGB)
                            .getFirst()
                            .decibels());

            find(page, "#metric button:last-child").click();
            assertThat(text(page, "#headline")).contains("trained on SSIMULACRA2");

            String caption = text(page, "#left-caption");
            find(page, "#size button:last-child").click();
            assertThat(text(page, "#left-caption")).contains("bytes").isNotEqualTo(caption);
            assertThat(find(page, "#left-crop").getDomProperty("naturalWidth")).isEqualTo("256");
            WebElement divider = find(page, "#divider");
            page.executeScript("arguments[0].scrollIntoView({block: 'center'})", divider);
            new Actions(page)
                    .dragAndDropBy(divider, -divider.getSize().width / 4, 0)
                    .perform();
            assertThat(find(page, "#left-crop").getCssValue("clip-path")).containsPattern("7[456](\\.5)?%");

            assertThat(page.manage().logs().get("browser").getAll()).isEmpty();
        }
    }

    private static void hoverOverFirstPoint(RemoteWebDriver page) {
        var place = (List<?>) page.executeScript("""
                const box = document.getElementById('curves').getBoundingClientRect();
                const point = Chart.getChart('curves').getDatasetMeta(0).data[0];
                return [Math.round(box.x + point.x), Math.round(box.y + point.y)];""");
        new Actions(page)
                .moveToLocation(((Number) place.getFirst()).intValue(), ((Number) place.get(1)).intValue())
                .perform();
        page.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    private static String rate(int test, int anchor) {
        String rate = Figures.of(results.get(test), results.get(anchor), new Comparisons(Metric.PSNR_RGB))
                .headline()
                .rate()
                .value();
        assertThat(rate).endsWith("%");
        return rate;
    }

    private static WebElement find(RemoteWebDriver page, String selector) {
        return page.findElement(By.cssSelector(selector));
    }

    private static String text(RemoteWebDriver page, String selector) {
        return find(page, selector).getText();
    }
}
