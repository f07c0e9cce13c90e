package io.github.jlic.codec;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.correction.Correction;
import io.github.jlic.codec.format.Content;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Finds the encoding of one picture that meets a size, a PSNR or a score. */
record RateControl(Candidates candidates, LearnedEncoder encoder, int effort) {

    private static final double SIZE_TOLERANCE = 0.02;

    // How a typical photograph behaves, per hundredth of quality around the default: where searches start.
    private static final int TYPICAL_QUALITY = 100 * Target.Default.QUALITY;
    private static final double TYPICAL_BPP = 0.9;
    private static final double LOG_SIZE_SLOPE = 0.00028;

    /** Palettes change with the quality in leaps, and not always upwards. */
    private static final int SCAN_SPACING = 500;

    Content atSize(long bytes) throws JlicException {
        Optional<Content> content = candidates.looksGraphic() ? candidates.exact(bytes) : Optional.empty();
        if (content.isPresent()) {
            return content.get();
        }
        // Metadata and alpha take the same at every quality, and would bend the curve.
        long fixed = encoder.sizeWithoutColour();
        long least = (long) Math.ceil(bytes * (1 - SIZE_TOLERANCE));
        double low = Math.log(Math.max(0.5, (double) (least - fixed)));
        double high = Math.log(Math.max(0.5, (double) (bytes - fixed)));
        double typical = Math.log(TYPICAL_BPP * candidates.pixels() / Byte.SIZE);
        QualitySearch.Result<Trial> found = search(
                new QualitySearch<>(
                        low,
                        high,
                        LOG_SIZE_SLOPE,
                        encoder.topQuality(),
                        trial -> Math.log((double) (trial.size() - fixed))),
                (high - typical) / LOG_SIZE_SLOPE);
        Trial nearest = found.under();
        boolean rivalled = candidates.hasRivals(nearest);
        boolean nearTheTop = nearest.quality() > Content.MAX_QUALITY;
        if (!candidates.looksGraphic() && (rivalled || nearTheTop || nearest.size() > bytes)) {
            content = candidates.exact(bytes);
        }
        if (content.isEmpty() && rivalled) {
            content = candidates.plain().reducedToSize(nearest.error().orElseThrow(), label(nearest), least, bytes);
        }

        if (content.isEmpty() && nearest.size() > bytes) {
            return byQuality(bytes, nearest);
        }
        return content.orElse(nearest.content());
    }

    Content atLeast(Gauge gauge) {
        QualitySearch.Result<Trial> found = search(
                new QualitySearch<>(
                        gauge.straightened(gauge.least()),
                        gauge.straightened(gauge.most()),
                        gauge.slope(),
                        encoder.topQuality(),
                        trial -> gauge.straightened(trial.value().orElseThrow())),
                (gauge.straightened((gauge.least() + gauge.most()) / 2) - gauge.typical()) / gauge.slope());
        Trial nearest = found.over();
        Optional<Content> best =
                nearest.value().orElseThrow() >= gauge.least() ? Optional.of(nearest.content()) : Optional.empty();
        boolean rivalled = candidates.hasRivals(nearest);
        if (rivalled) {
            best = palette(gauge, nearest, size(best)).or(constant(best));
        }

        return (rivalled || nearest.quality() > Content.MAX_QUALITY || best.isEmpty()
                        ? candidates.exact(size(best))
                        : Optional.<Content>empty())
                .or(constant(best))
                .orElseThrow();
    }

    private Optional<Content> palette(Gauge gauge, Trial nearest, long bytes) {
        return switch (gauge) {
            case Gauge.Psnr psnr ->
                candidates
                        .plain()
                        .reducedTo(
                                psnr.worstError(candidates.forModel().layout()) / Math.pow(10, psnr.least() / 10),
                                label(nearest),
                                bytes);
            case Gauge.Score score ->
                candidates.plain().reducedTo(score, nearest.error().orElseThrow(), label(nearest), bytes);
        };
    }

    /** Searches at effort 0, which is quick, and then at the real effort from where that ended. */
    private QualitySearch.Result<Trial> search(QualitySearch<Trial> search, double offset) {
        int start = (int) Math.clamp(TYPICAL_QUALITY + offset, 0, encoder.topQuality());
        QualitySearch.Result<Trial> found = search.run(
                start, quality -> encoder.encode(quality, quality, 0, Optional.empty(), effort == 0 ? 0.4 : 0.02));
        IntFunction<Trial> trials = trials(Optional.empty());
        if (effort > 0) {
            found = search.run(found.under().quality(), trials);
        }
        int below = found.under().quality();
        if (found.over().quality() <= below) {
            return found;
        }
        Optional<Correction> correction = found.over().content().correction();
        if (correction.isPresent()) {
            // One more corrected cell has leapt over the target. Keep that cell, and come down smoothly from there.
            trials = trials(correction);
            QualitySearch.Result<Trial> again = search.run(below, trials);
            if (again.met()) {
                return again;
            }
            below = again.under().quality();
        }
        return search.near(below, trials).orElse(found);
    }

    private IntFunction<Trial> trials(Optional<Correction> atLeast) {
        return quality -> encoder.encode(quality, quality, effort, atLeast, 0.5);
    }

    /** For a size that the model cannot get down to: the largest file within it that some quality gives. */
    private Content byQuality(long bytes, Trial coarsest) throws JlicException {
        Optional<Content> best = Optional.empty();
        long smallest = Long.MAX_VALUE;
        int last = candidates.hasRivals(coarsest) ? Content.MAX_QUALITY : 0;
        for (int quality = 0; quality <= last; quality += SCAN_SPACING) {
            Trial trial = quality == coarsest.quality()
                    ? coarsest
                    : trials(Optional.empty()).apply(quality);
            Content content = candidates.smallest(trial, quality);
            long size = candidates.size(content);
            smallest = Math.min(smallest, size);
            if (size <= bytes) {
                best = Optional.of(content);
            } else if (size > 2 * smallest || size > 2 * bytes) {
                break;
            }
        }
        if (best.isEmpty()) {
            long exact = size(candidates.exact(Long.MAX_VALUE));
            throw new JlicException(
                    Reason.UNREACHABLE,
                    describe(bytes) + " is out of reach for this picture: it can have from "
                            + describe(Math.min(smallest, exact)) + " to " + describe(exact) + ", which is lossless");
        }
        return best.get();
    }

    private long size(Optional<Content> content) {
        return content.map(candidates::size).orElse(Long.MAX_VALUE);
    }

    private static Supplier<Optional<Content>> constant(Optional<Content> content) {
        return () -> content;
    }

    private static int label(Trial trial) {
        return Math.min(trial.quality(), Content.MAX_QUALITY);
    }

    private String describe(long bytes) {
        return String.format(Locale.ROOT, "%d bytes (%.4f bpp)", bytes, bytes * 8.0 / candidates.pixels());
    }
}
