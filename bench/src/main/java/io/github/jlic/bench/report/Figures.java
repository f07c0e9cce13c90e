package io.github.jlic.bench.report;

import io.github.jlic.bench.result.Comparisons;
import io.github.jlic.bench.result.Comparisons.Estimate;
import io.github.jlic.bench.result.Interval;
import io.github.jlic.bench.result.Names;
import io.github.jlic.bench.result.PerImage;
import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.Sweep;
import io.github.jlic.codec.quality.Delta;
import io.github.jlic.codec.quality.Metric;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A row of the BD table in words, for the terminal and the page. What does not apply is an empty text.
 *
 * @param percent the headline's BD-rate as a number
 * @param headline the means of per-image figures, or those of the mean curves where there are none
 * @param wins on how many images the codec beats the anchor
 * @param range the qualities that the BD-rate of mean curves is over
 * @param basis what the headline is of, unless it is of all images
 * @param remark why figures are missing or doubtful
 */
public record Figures(
        @Nullable Double percent,
        Deltas headline,
        String wins,
        Deltas meanCurves,
        String range,
        String basis,
        String remark) {
    private static final String OF_MEAN_CURVES = "of mean curves";

    /** A BD-rate and a BD-PSNR or its like, with their intervals. */
    public record Deltas(Figure rate, Figure quality) {
        public static final Deltas NONE = new Deltas(Figure.NONE, Figure.NONE);
    }

    /** A value and its 95% interval. */
    public record Figure(String value, String interval) {
        static final Figure NONE = new Figure("", "");
    }

    private record Style(String number, String unit) {
        static final Style RATE = new Style("%+.1f", "%");

        Figure of(Estimate estimate) {
            return estimate.delta() instanceof Delta.Value known ? of(known.value(), estimate.interval()) : Figure.NONE;
        }

        Figure of(Optional<PerImage.Mean> mean) {
            return mean.map(known -> of(known.value(), known.interval())).orElse(Figure.NONE);
        }

        private Figure of(double value, Optional<Interval> interval) {
            return new Figure(
                    format(number, value) + unit,
                    interval.map(range -> format(number, range.low()) + " to " + format(number, range.high()))
                            .orElse(""));
        }
    }

    public static Figures of(Result test, Result anchor, Comparisons comparisons) {
        Metric metric = comparisons.metric();
        boolean isAnchor = test.name().equals(anchor.name());
        Optional<PerImage> perImage = isAnchor ? Optional.empty() : PerImage.of(test, anchor, metric);
        String wins = perImage.map(each -> each.wins() + " of " + each.images()).orElse("");
        if (test.means().isLossless()) {
            double bpp = test.means().average(Sweep.BPP).orElseThrow();
            return remark(null, wins, format("lossless, %.2f bpp", bpp));
        } else if (test.means().points(metric).isEmpty() && perImage.isEmpty()) {
            return remark(null, wins, "no " + metric.label() + " values");
        } else if (isAnchor) {
            return remark(0.0, wins, "anchor");
        }
        var qualityStyle = new Style("%+.2f", metric.unit());
        Estimate rate = comparisons.rate(test, anchor);
        Estimate quality = comparisons.quality(test, anchor);
        var meanCurves = new Deltas(Style.RATE.of(rate), qualityStyle.of(quality));
        String range = rate.delta() instanceof Delta.Value over
                ? format("%.1f to %.1f", over.from(), over.to()) + metric.unit()
                : "";
        String why = why(rate, quality, test.hasOtherImagesThan(anchor));
        if (perImage.isEmpty() || perImage.get().rate().isEmpty()) {
            Double percent = rate.delta() instanceof Delta.Value figure ? figure.value() : null;
            String basis = meanCurves.equals(Deltas.NONE) ? "" : OF_MEAN_CURVES;
            return new Figures(percent, meanCurves, wins, meanCurves, range, basis, why);
        }
        PerImage each = perImage.get();
        PerImage.Mean mean = each.rate().orElseThrow();
        return new Figures(
                mean.value(),
                new Deltas(Style.RATE.of(each.rate()), qualityStyle.of(each.quality())),
                wins,
                meanCurves,
                range,
                mean.images() == each.images()
                        ? ""
                        : "of the " + Names.count(mean.images(), "image") + " with a BD-rate",
                why.isEmpty() ? "" : "mean curves: " + why);
    }

    /** Whether the headline is a mean of per-image figures. */
    public boolean isPerImage() {
        return percent != null && !wins.isEmpty() && !basis.equals(OF_MEAN_CURVES);
    }

    /** The mean over images and settings of a time column, or an empty text. */
    public static String time(Result result, String key) {
        return result.means().average(key).stream()
                .mapToObj(Figures::duration)
                .findFirst()
                .orElse("");
    }

    private static String duration(double seconds) {
        return seconds < 1 ? format(seconds < 0.01 ? "%.1f ms" : "%.0f ms", 1000 * seconds) : format("%.2f s", seconds);
    }

    private static String why(Estimate rate, Estimate quality, boolean otherImages) {
        if (rate.delta() instanceof Delta.Undefined undefined) {
            return undefined.reason() + (quality.delta() instanceof Delta.Value ? " in quality" : "");
        } else if (otherImages) {
            return "measured on other images than the anchor";
        }
        return quality.delta() instanceof Delta.Undefined undefined ? undefined.reason() + " in rate" : "";
    }

    private static Figures remark(@Nullable Double percent, String wins, String remark) {
        return new Figures(percent, Deltas.NONE, wins, Deltas.NONE, "", "", remark);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be this module's only use of its library.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
