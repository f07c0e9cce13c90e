package io.github.jlic.cli.bench;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.github.jlic.batch.Errors;
import io.github.jlic.batch.bench.MetricOption;
import io.github.jlic.bench.report.Figures;
import io.github.jlic.bench.result.Comparisons;
import io.github.jlic.bench.result.Comparisons.Estimate;
import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.ResultFile;
import io.github.jlic.codec.quality.Delta;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The Bjøntegaard deltas of two saved results. */
@Command(name = "bd", description = "Print BD-rate and BD-PSNR of one saved result against another.")
public final class BdCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "TEST.json", description = "A result of bench or of CompressAI.")
    private Path testFile;

    @Parameters(index = "1", paramLabel = "ANCHOR.json", description = "The result to compare it with.")
    private Path anchorFile;

    @Mixin
    private MetricOption metric;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        List<Result> results = ResultFile.append(List.of(), List.of(testFile, anchorFile));
        Result test = results.get(0);
        Result anchor = results.get(1);
        requireMetric(test, testFile);
        requireMetric(anchor, anchorFile);
        var comparisons = new Comparisons(metric.get());
        Figures figures = Figures.of(test, anchor, comparisons);
        if (!figures.remark().isEmpty()) {
            Errors.print(test.name() + " against " + anchor.name() + ": " + figures.remark());
        }
        if (json) {
            var values = new JsonObject();
            values.addProperty("metric", metric.get().key());
            add(values, comparisons.rate(test, anchor), "bd_rate_percent", "quality_overlap");
            add(values, comparisons.quality(test, anchor), "bd_quality_db", "bpp_overlap");
            System.out.println(values);
        } else if (!figures.rate().isEmpty() || !figures.quality().isEmpty()) {
            System.out.println(Errors.printable(test.name() + " against " + anchor.name()));
            print("BD-rate", figures.rate(), figures.rateInterval());
            print("BD-" + metric.get().label(), figures.quality(), figures.qualityInterval());
            print("Range", figures.range(), "");
        }
        return figures.rate().isEmpty() ? Errors.FAILED : 0;
    }

    private void requireMetric(Result result, Path file) throws IOException {
        if (result.means().points(metric.get()).isEmpty()) {
            throw new IOException(file + " has no finite " + metric.get().key() + " values; --metric picks another");
        }
    }

    private static void print(String label, String figure, String interval) {
        if (!figure.isEmpty()) {
            System.out.printf("%-13s %s%s%n", label, figure, interval.isEmpty() ? "" : "  (95%: " + interval + ")");
        }
    }

    private static void add(JsonObject values, Estimate estimate, String key, String rangeKey) {
        var gson = new Gson();
        if (estimate.delta() instanceof Delta.Value figure) {
            values.addProperty(key, figure.value());
            values.add(rangeKey, gson.toJsonTree(List.of(figure.from(), figure.to())));
        } else {
            values.add(key, null);
        }
        estimate.interval()
                .ifPresent(range -> values.add(key + "_interval", gson.toJsonTree(List.of(range.low(), range.high()))));
    }
}
