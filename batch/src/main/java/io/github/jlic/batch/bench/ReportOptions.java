package io.github.jlic.batch.bench;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import io.github.jlic.batch.Errors;
import io.github.jlic.bench.codecs.Butteraugli;
import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.report.Figures;
import io.github.jlic.bench.report.Report;
import io.github.jlic.bench.result.Comparisons;
import io.github.jlic.bench.result.Names;
import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.ResultFile;
import io.github.jlic.bench.result.Sweep;
import io.github.jlic.bench.run.Run;
import io.github.jlic.bench.run.Summary;
import io.github.jlic.codec.quality.Metric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that shape the report of a benchmark, as a picocli mixin, and the report that follows. */
public final class ReportOptions {
    @Option(
            names = "--curve",
            arity = "1..*",
            paramLabel = "RESULT.json",
            order = 20,
            description = "Published or saved results to show as well.")
    private List<Path> curveFiles = new ArrayList<>();

    @Option(
            names = "--anchor",
            paramLabel = "NAME",
            order = 21,
            description = "The codec or curve that BD figures are against (default: jpeg, or else the first peer).")
    private @Nullable String anchor;

    @Mixin
    private MetricOption metric;

    /** Whether the table is to be in Butteraugli. */
    public boolean wantsButteraugli() {
        return metric.is(Metric.BUTTERAUGLI);
    }

    /** Finds, before the work, what would spoil the report. */
    public void check(List<Codec> codecs) throws IOException {
        if (wantsButteraugli() && Butteraugli.installed().isEmpty()) {
            throw new IOException(Butteraugli.MISSING);
        }
        List<Result> curves = ResultFile.append(List.of(), curveFiles);
        List<String> ids = Stream.concat(
                        codecs.stream().map(Codec::id), curves.stream().map(Result::id))
                .toList();
        Stream<String> names =
                Stream.concat(codecs.stream().map(Codec::name), curves.stream().map(Result::name));
        if (anchor != null && Stream.concat(ids.stream(), names).noneMatch(anchor::equalsIgnoreCase)) {
            throw new IOException(
                    "the anchor " + anchor + " is not in this run; choose from " + String.join(", ", ids));
        }
    }

    /** Prints the table and the notes for a run over the images that {@code source} names, and returns its report. */
    public Report present(Run run, String source) throws IOException {
        var summary = new Summary(run);
        List<String> notes = new ArrayList<>(summary.notes());
        List<Result> measured = summary.results();
        if (measured.isEmpty()) {
            notes.forEach(Errors::print);
            throw new IOException(
                    source + (run.images().isEmpty() ? " holds no images" : ": no image could be measured"));
        }
        List<Result> results = ResultFile.append(measured, curveFiles);
        if (results.stream().anyMatch(result -> result.images().isEmpty())) {
            notes.add("Published curves are comparable only if they were measured on these images.");
        }
        String tune = Codec.key(run.codecs().getFirst().tune());
        results.stream()
                .filter(result -> !result.meta().getOrDefault(Result.TUNE, tune).equals(tune))
                .forEach(result -> notes.add(result.label() + " was tuned for another aim than this run."));
        String title = source + ", " + Names.count(summary.images(), "image") + ", tune " + tune;
        var report = new Report(title, run, results, measured.size(), anchor(results), metric.of(measured), notes);
        notes.forEach(Errors::print);
        print(report);
        return report;
    }

    private Result anchor(List<Result> results) {
        String wanted = Objects.requireNonNullElse(anchor, "jpeg");
        return first(results, result -> result.id().equalsIgnoreCase(wanted))
                .or(() -> first(results, result -> result.name().equalsIgnoreCase(wanted)))
                .or(() -> first(
                        results, result -> !result.isOurs() && !result.means().isLossless()))
                .orElse(results.getFirst());
    }

    private static Optional<Result> first(List<Result> results, Predicate<Result> test) {
        return results.stream().filter(test).findFirst();
    }

    private static void print(Report report) {
        String label = report.metric().label();
        System.out.println(Errors.printable(
                report.title() + "; " + label + ", against " + report.anchor().name()));
        var table = new TextTable(
                "codec",
                "BD-rate",
                "95% interval",
                "wins",
                "BD-" + label,
                "mean curves",
                "their range",
                "encode",
                "decode",
                "");
        var comparisons = new Comparisons(report.metric());
        for (Result result : report.results()) {
            Figures figures = Figures.of(result, report.anchor(), comparisons);
            boolean timed = report.results().indexOf(result) < report.measured();
            table.add(
                    result.name(),
                    figures.headline().rate().value(),
                    figures.headline().rate().interval(),
                    figures.wins(),
                    figures.headline().quality().value(),
                    figures.meanCurves().rate().value(),
                    figures.range(),
                    timed ? Figures.time(result, Sweep.ENCODING_TIME) : "",
                    timed ? Figures.time(result, Sweep.DECODING_TIME) : "",
                    Stream.of(figures.basis(), figures.remark())
                            .filter(not(String::isEmpty))
                            .collect(joining("; ")));
        }
        table.print();
        System.out.println("BD figures are means of per-image ones; \"mean curves\" is the BD-rate as papers give it.");
        report.metric().caveat().ifPresent(System.out::println);
        System.out.println(
                "Times are per image on one thread; those of programs include process start and file access.");
    }
}
