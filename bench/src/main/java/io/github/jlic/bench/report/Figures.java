package io.github.jlic.bench.report;

import io.github.jlic.bench.result.Comparisons;
import io.github.jlic.bench.result.Comparisons.Estimate;
import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.Sweep;
import io.github.jlic.codec.quality.Delta;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A row of the BD table in words, for the terminal and the page. What does not apply is an empty text.
 *
 * @param percent the BD-rate as a number
 * @param range the qualities that the BD-rate is over
 * @param remark why figures are missing
 */
public record Figures(
        @Nullable Double percent,
        String rate,
        String rateInterval,
        String quality,
        String qualityInterval,
        String range,
        String remark) {

    public static Figures of(Result test, Result anchor, Comparisons comparisons) {
        if (test.means().isLossless()) {
            return remark(
                    null,
                    format("lossless, %.2f bpp", test.means().average(Sweep.BPP).orElseThrow()));
        } else if (test.means().points(comparisons.metric()).isEmpty()) {
            return remark(null, "no " + comparisons.metric().label() + " values");
        } else if (test.name().equals(anchor.name())) {
            return remark(0.0, "anchor");
        }
        Estimate rate = comparisons.rate(test, anchor);
        Estimate quality = comparisons.quality(test, anchor);
        return new Figures(
                rate.delta() instanceof Delta.Value figure ? figure.value() : null,
                value(rate, "%+.1f%%"),
                interval(rate, "%+.1f to %+.1f"),
                value(quality, "%+.2f dB"),
                interval(quality, "%+.2f to %+.2f"),
                rate.delta() instanceof Delta.Value over ? format("%.1f to %.1f dB", over.from(), over.to()) : "",
                why(rate, quality, test.hasOtherImagesThan(anchor)));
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

    private static Figures remark(@Nullable Double percent, String remark) {
        return new Figures(percent, "", "", "", "", "", remark);
    }

    private static String value(Estimate estimate, String pattern) {
        return estimate.delta() instanceof Delta.Value figure ? format(pattern, figure.value()) : "";
    }

    private static String interval(Estimate estimate, String pattern) {
        return estimate.interval()
                .map(range -> format(pattern, range.low(), range.high()))
                .orElse("");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be this module's only use of its library.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
