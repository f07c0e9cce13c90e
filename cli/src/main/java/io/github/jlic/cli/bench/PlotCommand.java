package io.github.jlic.cli.bench;

import io.github.jlic.batch.Errors;
import io.github.jlic.batch.bench.MetricOption;
import io.github.jlic.bench.report.Plot;
import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.ResultFile;
import io.github.jlic.cli.ForceOption;
import io.github.jlic.codec.quality.Metric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A plot of saved results. */
@Command(name = "plot", description = "Draw saved results as rate-distortion curves.")
public final class PlotCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "RESULT.json", description = "Results of bench or of CompressAI.")
    private List<Path> files;

    @Option(
            names = {"-o", "--out"},
            required = true,
            paramLabel = "FILE",
            description = "An .svg or .png file.")
    private Path out;

    @Option(names = "--title", paramLabel = "TEXT", description = "A line above the plot.")
    private String title = "";

    @Option(names = "--max-bpp", paramLabel = "BPP", description = "Where the rate axis ends.")
    private double maxBpp = Double.POSITIVE_INFINITY;

    @Mixin
    private MetricOption metric;

    @Mixin
    private ForceOption force;

    @Override
    public Integer call() throws IOException {
        String name = out.toString().toLowerCase(Locale.ROOT);
        if (!name.endsWith(".svg") && !name.endsWith(".png")) {
            throw new IOException(out + ": a plot is written as .svg or .png");
        }
        force.check(out);
        List<Result> results = ResultFile.append(List.of(), files);
        Metric shown = metric.of(results);
        for (int i = 0; i < results.size(); i++) {
            if (!Plot.shows(results.get(i), shown)) {
                Errors.print(files.get(i) + " has no finite " + shown.key() + " values, so it is left out");
            }
        }
        List<Result> oursFirst = results.stream()
                .sorted(Comparator.comparing(Result::isOurs).reversed())
                .toList();
        var plot = new Plot(title, oursFirst, shown, maxBpp);
        force.write(out, name.endsWith(".svg") ? plot::writeSvg : plot::writePng);
        return 0;
    }
}
