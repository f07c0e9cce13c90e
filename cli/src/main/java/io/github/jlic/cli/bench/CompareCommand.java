package io.github.jlic.cli.bench;

import com.google.gson.JsonObject;
import io.github.jlic.batch.Errors;
import io.github.jlic.codec.image.ImageException;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.codec.quality.Distortion;
import io.github.jlic.codec.quality.Metric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The metrics of one pair. */
@Command(name = "compare", description = "Print PSNR, SSIM and MS-SSIM of one image against another.")
public final class CompareCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "A", description = "The original.")
    private Path original;

    @Parameters(index = "1", paramLabel = "B", description = "An image of the same size.")
    private Path distorted;

    @Option(names = "--json", description = "Print JSON. An infinite or undefined value is null.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        Picture first = read(original);
        Distortion distortion = Distortion.between(first, read(distorted));
        if (json) {
            printJson(first, distortion);
        } else {
            for (Metric metric : Metric.values()) {
                System.out.printf("%-12s %s%n", metric.key(), describe(metric, metric.of(distortion)));
            }
        }
        return 0;
    }

    private static void printJson(Picture picture, Distortion distortion) {
        var values = new JsonObject();
        values.addProperty("width", picture.width());
        values.addProperty("height", picture.height());
        values.addProperty("mse", distortion.mse());
        for (Metric metric : Metric.values()) {
            double value = metric.of(distortion).orElse(Double.NaN);
            values.addProperty(metric.key(), Double.isFinite(value) ? value : null);
        }
        System.out.println(values);
    }

    private static String describe(Metric metric, OptionalDouble measured) {
        if (measured.isEmpty()) {
            return "undefined (the images are too small)";
        }
        double value = measured.getAsDouble();
        return Double.isInfinite(value)
                ? "infinite (no difference)"
                : String.format(Locale.ROOT, metric.isSimilarity() ? "%.6f" : "%.4f dB", value);
    }

    private static Picture read(Path file) throws IOException {
        try {
            return Pictures.read(file);
        } catch (ImageException e) {
            throw new IOException(file + ": " + Errors.describe(e), e);
        }
    }
}
