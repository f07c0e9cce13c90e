package io.github.jlic.cli.bench;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.github.jlic.batch.Errors;
import io.github.jlic.batch.bench.MetricOption;
import io.github.jlic.bench.report.Figures;
import io.github.jlic.bench.result.Comparisons;
import io.github.jlic.bench.result.Comparisons.Estimate;
import io.github.jlic.bench.result.Interval;
import io.github.jlic.bench.result.PerImage;
import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.ResultFile;
import io.github.jlic.codec.quality.Delta;
import io.github.jlic.codec.quality.Metric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The Bjøntegaard deltas of two saved results. */
@Command(name = "bd", description = "Print BD-rate and BD-PSNR of one saved result against another.")
public final class BdCommand implements Callable<Integer> {
    private static final Gson GSON = new Gson();
    private static final String RATE = "bd_rate_percent";
    private static final String QUALITY = "bd_quality_db";

    @Parameters(index = "0", paramLabel = "TEST.json", description = "A result of bench or of CompressAI.")
    private Path testFile;

    @Parameters(index = "1", paramLabel = "ANCHOR.json", description = "The result to compare it with.")
    private Path anchorFile;

    @Mixin
    private MetricOption metricOption;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        List<Result> results = ResultFile.append(List.of(), List.of(testFile, anchorFile));
        Result test = results.getFirst();
        Result anchor = results.getLast();
        Metric metric = metricOption.of(results);
        Optional<PerImage> perImage = PerImage.of(test, anchor, metric);
        if (perImage.isEmpty()) {
            require(metric, test, testFile);
            require(metric, anchor, anchorFile);
        }
        var comparisons = new Comparisons(metric);
        Figures figures = Figures.of(test, anchor, comparisons);
        if (!figures.remark().isEmpty()) {
            Errors.print(test.name() + " against " + anchor.name() + ": " + figures.remark());
        }
        if (json) {
            var values = new JsonObject();
            values.addProperty("metric", metric.key());
            perImage.ifPresent(each -> values.add("per_image", toJson(each)));
            add(values, comparisons.rate(test, anchor), RATE, "quality_overlap");
            add(values, comparisons.quality(test, anchor), QUALITY, "bpp_overlap");
            metric.caveat().ifPresent(caveat -> values.addProperty("note", caveat));
            System.out.println(values);
        } else if (!figures.headline().equals(Figures.Deltas.NONE) || perImage.isPresent()) {
            System.out.println(
                    Errors.printable(test.label() + " against " + anchor.label() + ", by " + metric.label()));
            print(figures, metric);
        }
        return figures.percent() == null ? Errors.FAILED : 0;
    }

    private static void require(Metric metric, Result result, Path file) throws IOException {
        if (result.means().points(metric).isEmpty()) {
            throw new IOException(file + " has no finite " + metric.key() + " values; --metric picks another");
        }
    }

    private static void print(Figures figures, Metric metric) {
        if (figures.isPerImage()) {
            System.out.println("Mean " + (figures.basis().isEmpty() ? "of the images" : figures.basis()) + ":");
            print(figures.headline(), metric);
        }
        print("Wins", figures.wins(), "");
        if (!figures.meanCurves().equals(Figures.Deltas.NONE)) {
            System.out.println("Of the mean curves, as papers give it:");
            print(figures.meanCurves(), metric);
            print("Range", figures.range(), "");
        }
        metric.caveat().ifPresent(System.out::println);
    }

    private static void print(Figures.Deltas deltas, Metric metric) {
        print("BD-rate", deltas.rate().value(), deltas.rate().interval());
        print("BD-" + metric.label(), deltas.quality().value(), deltas.quality().interval());
    }

    private static void print(String label, String figure, String interval) {
        if (!figure.isEmpty()) {
            System.out.printf("%-15s %s%s%n", label, figure, interval.isEmpty() ? "" : "  (95%: " + interval + ")");
        }
    }

    private static JsonObject toJson(PerImage each) {
        var values = new JsonObject();
        values.addProperty("images", each.images());
        values.addProperty("wins", each.wins());
        add(values, each.rate(), RATE);
        add(values, each.quality(), QUALITY);
        return values;
    }

    private static void add(JsonObject values, Optional<PerImage.Mean> mean, String key) {
        values.addProperty(key, mean.map(PerImage.Mean::value).orElse(null));
        addInterval(values, mean.flatMap(PerImage.Mean::interval), key);
        values.addProperty(key + "_images", mean.map(PerImage.Mean::images).orElse(0));
    }

    private static void add(JsonObject values, Estimate estimate, String key, String rangeKey) {
        if (estimate.delta() instanceof Delta.Value(double value, double from, double to)) {
            values.addProperty(key, value);
            values.add(rangeKey, GSON.toJsonTree(List.of(from, to)));
        } else {
            values.add(key, null);
        }
        addInterval(values, estimate.interval(), key);
    }

    private static void addInterval(JsonObject values, Optional<Interval> interval, String key) {
        interval.ifPresent(range -> values.add(key + "_interval", GSON.toJsonTree(List.of(range.low(), range.high()))));
    }
}
