package io.github.jlic.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.ResultFile;
import io.github.jlic.bench.run.Run;
import io.github.jlic.codec.image.AtomicFile;
import io.github.jlic.codec.quality.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a benchmark shows.
 *
 * @param results those of the run, then those from files
 * @param measured how many of them are of the run
 * @param metric the one in the plot, and the first on the page
 * @param notes sentences for the reader
 */
public record Report(
        String title, Run run, List<Result> results, int measured, Result anchor, Metric metric, List<String> notes) {
    public static final String PAGE = "index.html";
    private static final String TABLE = "images.csv";
    private static final String SVG = "plot.svg";
    private static final String PNG = "plot.png";

    /** The files that a report on these codecs writes into its folder. */
    public static List<String> files(List<Codec> codecs) {
        return Stream.concat(Stream.of(PAGE, TABLE, SVG, PNG), codecs.stream().map(codec -> codec.id() + ".json"))
                .toList();
    }

    /** Whether some report could have a file of this name. */
    public static boolean mayWrite(String name) {
        return files(List.of()).contains(name) || name.endsWith(".json");
    }

    /** Writes or replaces all files. */
    public void write(Path folder) throws IOException {
        for (Result result : results.subList(0, measured)) {
            ResultFile.write(result, folder.resolve(result.id() + ".json"));
        }
        AtomicFile.replace(folder.resolve(TABLE), out -> ImageTable.write(run, out));
        AtomicFile.replace(
                folder.resolve(PAGE), out -> out.write(Page.html(this).getBytes(UTF_8)));
        if (results.stream().anyMatch(result -> Plot.shows(result, metric))) {
            var plot = new Plot(title, results, metric, Double.POSITIVE_INFINITY);
            AtomicFile.replace(folder.resolve(SVG), plot::writeSvg);
            AtomicFile.replace(folder.resolve(PNG), plot::writePng);
        } else {
            Files.deleteIfExists(folder.resolve(SVG));
            Files.deleteIfExists(folder.resolve(PNG));
        }
    }
}
