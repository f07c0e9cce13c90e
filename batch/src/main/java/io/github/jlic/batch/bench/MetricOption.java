package io.github.jlic.batch.bench;

import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.result.Result;
import io.github.jlic.codec.Tune;
import io.github.jlic.codec.quality.Metric;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The {@code --metric} option, as a picocli mixin. */
public final class MetricOption {
    private static final String KEYS = "psnr-rgb, psnr-y, ssim-rgb, ms-ssim-rgb, ssimulacra2 or butteraugli-3";

    @Option(
            names = "--metric",
            paramLabel = "NAME",
            order = 50,
            converter = ByKey.class,
            description = KEYS + " (default: ssimulacra2 for results of --tune look, else psnr-rgb).")
    private @Nullable Metric metric;

    /** The choice, or else the metric that the results were tuned for. */
    public Metric of(List<Result> results) {
        boolean look = results.stream()
                .anyMatch(result -> Codec.key(Tune.LOOK).equals(result.meta().get(Result.TUNE)));
        return Objects.requireNonNullElse(metric, look ? Metric.SSIMULACRA2 : Metric.PSNR_RGB);
    }

    /** Whether this metric was asked for. */
    boolean is(Metric wanted) {
        return metric == wanted;
    }

    static final class ByKey implements ITypeConverter<Metric> {
        @Override
        public Metric convert(String name) {
            return Stream.of(Metric.values())
                    .filter(metric -> metric.key().equalsIgnoreCase(name)
                            || metric.label().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException("use " + KEYS));
        }
    }
}
