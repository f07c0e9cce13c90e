package io.github.jlic.cli.bench;

import com.google.gson.JsonObject;
import io.github.jlic.batch.Errors;
import io.github.jlic.cli.ThreadsOption;
import io.github.jlic.codec.image.ImageException;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.codec.quality.Distortion;
import io.github.jlic.codec.quality.Metric;
import io.github.jlic.codec.quality.Ssimulacra2;
import io.github.jlic.parallel.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The metrics of one pair. */
@Command(name = "compare", description = "Print PSNR, SSIM, MS-SSIM and SSIMULACRA2 of a pair of images.")
public final class CompareCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "A", description = "The original.")
    private Path original;

    @Parameters(index = "1", paramLabel = "B", description = "An image of the same size.")
    private Path distorted;

    @Option(names = "--json", description = "Print JSON. An infinite or undefined value is null.")
    private boolean json;

    @Mixin
    private ThreadsOption threads;

    @Override
    public Integer call() throws IOException {
        Picture first = read(original);
        Picture second = read(distorted);
        Distortion distortion = Distortion.between(first, second);
        Map<Metric, OptionalDouble> measured = new EnumMap<>(Metric.class);
        EnumSet.range(Metric.PSNR_RGB, Metric.MS_SSIM_RGB)
                .forEach(metric -> measured.put(metric, metric.of(distortion)));
        measured.put(Metric.SSIMULACRA2, Ssimulacra2.score(first, second, new Workers(threads.count())));
        if (json) {
            printJson(first, distortion, measured);
        } else {
            measured.forEach((metric, value) -> System.out.printf("%-12s %s%n", metric.key(), describe(metric, value)));
            Metric.SSIMULACRA2.caveat().ifPresent(System.out::println);
        }
        return 0;
    }

    private static void printJson(Picture picture, Distortion distortion, Map<Metric, OptionalDouble> measured) {
        var values = new JsonObject();
        values.addProperty("width", picture.width());
        values.addProperty("height", picture.height());
        values.addProperty("mse", distortion.mse());
        measured.forEach((metric, found) -> {
            double value = found.orElse(Double.NaN);
            values.addProperty(metric.key(), Double.isFinite(value) ? value : null);
        });
        System.out.println(values);
    }

    private static String describe(Metric metric, OptionalDouble measured) {
        if (measured.isEmpty()) {
            return "undefined (the images are too small)";
        }
        double value = measured.getAsDouble();
        String pattern = switch (metric) {
            case PSNR_RGB, PSNR_Y -> "%.4f dB";
            case SSIM_RGB, MS_SSIM_RGB -> "%.6f";
            case SSIMULACRA2, BUTTERAUGLI -> "%.2f";
        };
        return Double.isInfinite(value) ? "infinite (no difference)" : String.format(Locale.ROOT, pattern, value);
    }

    private static Picture read(Path file) throws IOException {
        try {
            return Pictures.read(file);
        } catch (ImageException e) {
            throw new IOException(file + ": " + Errors.describe(e), e);
        }
    }
}
