package io.github.jlic.cli.bench;

import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.report.Figures;
import io.github.jlic.bench.report.Report;
import io.github.jlic.bench.result.Comparisons;
import io.github.jlic.bench.result.Names;
import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.ResultFile;
import io.github.jlic.bench.result.Sweep;
import io.github.jlic.bench.run.Benchmark;
import io.github.jlic.bench.run.Plan;
import io.github.jlic.bench.run.Run;
import io.github.jlic.bench.run.Summary;
import io.github.jlic.cli.Errors;
import io.github.jlic.cli.ForceOption;
import io.github.jlic.cli.Progress;
import io.github.jlic.cli.ThreadsOption;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures codecs on a data set and writes the report. */
@Command(name = "bench", description = "Compare jlic with other codecs on a set of images.")
public final class BenchCommand implements Callable<Integer> {
    private static final String CACHE = ".jlic-bench";

    @Parameters(paramLabel = "IMAGES", description = "A folder, a zip, a tar (also .gz, .xz, .zst) or one image.")
    private Path source;

    @Option(
            names = {"-o", "--out"},
            required = true,
            paramLabel = "DIR",
            order = 1,
            description = "For the report. Another run into it measures only what is missing.")
    private Path out;

    @Mixin
    private CodecOptions codecOptions;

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

    @Mixin
    private ForceOption force;

    @Mixin
    private ThreadsOption threads;

    @Override
    public Integer call() throws IOException {
        List<Codec> codecs = codecOptions.choose();
        checkAnchor(codecs, ResultFile.append(List.of(), curveFiles));
        checkOutput(codecs);
        Run run = measure(Plan.of(source, this::isData, codecs));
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
        String title =
                Objects.requireNonNullElse(source.toAbsolutePath().normalize().getFileName(), source) + ", "
                        + Names.count(summary.images(), "image");
        var report = new Report(title, run, results, measured.size(), anchor(results), metric.get(), notes);
        notes.forEach(Errors::print);
        print(report);
        report.write(out);
        System.out.println(
                "Report: " + Errors.printable(out.resolve(Report.PAGE).toString()));
        return run.failures().isEmpty() ? 0 : Errors.FAILED;
    }

    /** Reports often lie among the images, and their plots and crops must not be measured. */
    private boolean isData(String name) {
        var file = new File(source.toFile(), name);
        boolean reported = Report.mayWrite(file.getName()) && new File(file.getParentFile(), CACHE).isDirectory();
        return !reported && !name.contains(CACHE + "/");
    }

    /** A folder with our cache in it holds an earlier report, which may be replaced. */
    private void checkOutput(List<Codec> codecs) throws IOException {
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw new NotDirectoryException(out.toString());
        }
        if (!Files.isDirectory(out.resolve(CACHE))) {
            for (String file : Report.files(codecs)) {
                force.check(out.resolve(file));
            }
        }
    }

    private void checkAnchor(List<Codec> codecs, List<Result> curves) throws IOException {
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

    private Result anchor(List<Result> results) {
        String wanted = Objects.requireNonNullElse(anchor, "jpeg");
        return first(results, result -> result.id().equalsIgnoreCase(wanted))
                .or(() -> first(results, result -> result.name().equalsIgnoreCase(wanted)))
                .or(() -> first(
                        results, result -> !result.isOurs() && !result.means().isLossless()))
                .orElse(results.get(0));
    }

    private static Optional<Result> first(List<Result> results, Predicate<Result> test) {
        return results.stream().filter(test).findFirst();
    }

    private Run measure(Plan plan) throws IOException {
        try (var progress = new Progress("bench", plan.steps())) {
            return Benchmark.run(plan, out.resolve(CACHE), threads.count(), progress::stepTo);
        } finally {
            plan.codecs().forEach(codec -> codec.coder().close());
        }
    }

    private static void print(Report report) {
        String label = report.metric().label();
        System.out.println(Errors.printable(
                report.title() + "; " + label + ", against " + report.anchor().name()));
        var table = new TextTable("codec", "BD-rate", "95% interval", "BD-" + label, "range", "encode", "decode", "");
        var comparisons = new Comparisons(report.metric());
        for (Result result : report.results()) {
            Figures figures = Figures.of(result, report.anchor(), comparisons);
            boolean timed = report.results().indexOf(result) < report.measured();
            table.add(
                    result.name(),
                    figures.rate(),
                    figures.rateInterval(),
                    figures.quality(),
                    figures.range(),
                    timed ? Figures.time(result, Sweep.ENCODING_TIME) : "",
                    timed ? Figures.time(result, Sweep.DECODING_TIME) : "",
                    figures.remark());
        }
        table.print();
        System.out.println(
                "Times are per image on one thread; those of programs include process start and file access.");
    }
}
