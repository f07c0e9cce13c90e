package io.github.jlic.cli.bench;

import io.github.jlic.batch.Errors;
import io.github.jlic.batch.bench.CodecOptions;
import io.github.jlic.batch.bench.ReportOptions;
import io.github.jlic.bench.codecs.Butteraugli;
import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.report.Report;
import io.github.jlic.bench.run.Benchmark;
import io.github.jlic.bench.run.Plan;
import io.github.jlic.bench.run.Run;
import io.github.jlic.cli.ForceOption;
import io.github.jlic.cli.Progress;
import io.github.jlic.cli.ThreadsOption;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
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

    @Mixin
    private ReportOptions report;

    @Option(
            names = "--no-butteraugli",
            order = 51,
            description = "Leave out that metric, which is slow on large images.")
    private boolean noButteraugli;

    @Mixin
    private ForceOption force;

    @Mixin
    private ThreadsOption threads;

    @Override
    public Integer call() throws IOException {
        List<Codec> codecs = codecOptions.choose();
        report.check(codecs);
        checkOutput(codecs);
        Run run = measure(Plan.of(source, this::isData, codecs, butteraugli()));
        Path name =
                Objects.requireNonNullElse(source.toAbsolutePath().normalize().getFileName(), source);
        report.present(run, name.toString()).write(out);
        System.out.println(
                "Report: " + Errors.printable(out.resolve(Report.PAGE).toString()));
        return run.failures().isEmpty() ? 0 : Errors.FAILED;
    }

    private Optional<Butteraugli> butteraugli() throws IOException {
        if (noButteraugli && report.wantsButteraugli()) {
            throw new IOException("--no-butteraugli leaves out the metric that --metric names");
        }
        if (noButteraugli) {
            return Optional.empty();
        }
        Optional<Butteraugli> program = Butteraugli.installed();
        if (program.isEmpty()) {
            Errors.print(Butteraugli.MISSING);
        }
        return program;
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

    private Run measure(Plan plan) throws IOException {
        try (var progress = new Progress("bench", plan.steps())) {
            return Benchmark.run(plan, out.resolve(CACHE), threads.count(), progress::stepTo);
        } finally {
            plan.codecs().forEach(codec -> codec.coder().close());
        }
    }
}
