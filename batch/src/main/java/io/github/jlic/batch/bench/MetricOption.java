package io.github.jlic.batch.bench;

import io.github.jlic.codec.quality.Metric;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The {@code --metric} option, as a picocli mixin. */
public final class MetricOption {
    private static final String KEYS = "psnr-rgb (default), psnr-y, ssim-rgb or ms-ssim-rgb";

    @Option(names = "--metric", paramLabel = "NAME", order = 50, converter = ByKey.class, description = KEYS + ".")
    private Metric metric = Metric.PSNR_RGB;

    /** The choice. */
    public Metric get() {
        return metric;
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
