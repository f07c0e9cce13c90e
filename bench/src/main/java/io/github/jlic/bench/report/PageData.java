package io.github.jlic.bench.report;

import io.github.jlic.bench.result.Comparisons;
import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.Sweep;
import io.github.jlic.bench.run.Measurement;
import io.github.jlic.bench.run.Showcase;
import io.github.jlic.codec.quality.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the page's scripts read. Results are referred to by their position in {@code curves}. */
record PageData(
        String title,
        int anchor,
        String metric,
        List<String> notes,
        List<CurveData> curves,
        List<MetricData> metrics,
        List<ShowcaseData> showcases) {

    /** Times are given only for what this run measured: others come from other machines. */
    record CurveData(
            String name,
            String description,
            String colour,
            boolean ours,
            boolean published,
            List<String> settings,
            Map<String, String> facts,
            Map<String, Time> times) {}

    record Time(double seconds, String text) {}

    /** The points of each curve, and the figures of each curve against each anchor, as {@code [anchor][curve]}. */
    record MetricData(
            String key,
            String label,
            String axis,
            String unit,
            String caveat,
            List<List<Sweep.Point>> points,
            List<List<Figures>> figures) {}

    record ShowcaseData(String image, String original, List<ShotData> shots) {}

    record ShotData(double targetBpp, int curve, String caption, String png) {}

    static PageData of(Report report) throws IOException {
        List<Result> results = report.results();
        List<String> measuredIds =
                results.subList(0, report.measured()).stream().map(Result::id).toList();
        List<ShowcaseData> showcases = new ArrayList<>();
        for (Showcase showcase : report.run().showcases()) {
            if (!showcase.shots().isEmpty()) {
                showcases.add(showcase(showcase, measuredIds));
            }
        }
        return new PageData(
                report.title(),
                results.indexOf(report.anchor()),
                report.metric().key(),
                report.notes(),
                IntStream.range(0, results.size())
                        .mapToObj(i -> curve(results.get(i), i, i < report.measured()))
                        .toList(),
                Stream.of(Metric.values())
                        .filter(metric -> metric == report.metric()
                                || results.stream().anyMatch(result -> Plot.shows(result, metric)))
                        .map(metric -> metric(metric, results))
                        .toList(),
                showcases);
    }

    private static CurveData curve(Result result, int index, boolean measured) {
        return new CurveData(
                result.name(),
                result.description(),
                "#%06x".formatted(Palette.colour(index)),
                result.isOurs(),
                result.images().isEmpty(),
                result.settings(),
                result.meta(),
                measured
                        ? Map.of(
                                "encode",
                                time(result, Sweep.ENCODING_TIME),
                                "decode",
                                time(result, Sweep.DECODING_TIME))
                        : Map.of());
    }

    private static Time time(Result result, String key) {
        return new Time(result.means().average(key).orElseThrow(), Figures.time(result, key));
    }

    private static MetricData metric(Metric metric, List<Result> results) {
        var comparisons = new Comparisons(metric);
        return new MetricData(
                metric.key(),
                metric.label(),
                metric.axis(),
                metric.unit(),
                metric.caveat().orElse(""),
                results.stream().map(result -> result.means().points(metric)).toList(),
                results.stream()
                        .map(anchor -> results.stream()
                                .map(test -> Figures.of(test, anchor, comparisons))
                                .toList())
                        .toList());
    }

    private static ShowcaseData showcase(Showcase showcase, List<String> ids) throws IOException {
        List<ShotData> shots = new ArrayList<>();
        for (Showcase.Shot shot : showcase.shots()) {
            Measurement measured = shot.measurement();
            String caption = String.format(
                    Locale.ROOT,
                    "%,d bytes · %.3f bpp · %.2f dB%s · setting %s",
                    measured.bytes(),
                    measured.bpp(),
                    measured.value(Metric.PSNR_RGB).orElseThrow(),
                    measured.ssimulacra2().isPresent()
                            ? String.format(
                                    Locale.ROOT,
                                    " · score %.1f",
                                    measured.ssimulacra2().getAsDouble())
                            : "",
                    shot.setting());
            shots.add(new ShotData(shot.targetBpp(), ids.indexOf(shot.codec()), caption, dataUrl(shot.crop())));
        }
        return new ShowcaseData(showcase.image(), dataUrl(showcase.original()), shots);
    }

    private static String dataUrl(Path png) throws IOException {
        return "data:image/png;base64," + Base64.getEncoder().encodeToString(Files.readAllBytes(png));
    }
}
