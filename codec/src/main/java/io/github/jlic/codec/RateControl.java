package io.github.jlic.codec;

import static io.github.jlic.codec.format.Content.Learned.MAX_QUALITY;

import io.github.jlic.codec.Candidates.Trial;
import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.format.Content;
import java.util.Locale;
import java.util.Optional;

/** Finds the encoding of one picture that meets a size or a PSNR. */
record RateControl(Candidates candidates, LearnedEncoder encoder, int effort) {
    private static final double SIZE_TOLERANCE = 0.02;
    private static final double PSNR_TOLERANCE = 0.1;

    /** Keeps a PSNR target met on a CPU that rounds a few pixels the other way. */
    private static final double PSNR_MARGIN = 0.002;

    // How a typical photograph behaves, per hundredth of quality around the default: where searches start.
    private static final int TYPICAL_QUALITY = 100 * Target.Default.QUALITY;
    private static final double TYPICAL_BPP = 0.9;
    private static final double TYPICAL_PSNR = 37;
    private static final double LOG_SIZE_SLOPE = 0.00028;
    private static final double PSNR_SLOPE = 0.0016;

    Content atSize(long bytes) throws JlicException {
        Optional<Content> content = candidates.looksGraphic() ? candidates.exact(bytes) : Optional.empty();
        if (content.isPresent()) {
            return content.get();
        }
        // Metadata and alpha take the same at every quality, and would bend the curve.
        long fixed = candidates.size(encoder.withoutColour());
        long least = (long) Math.ceil(bytes * (1 - SIZE_TOLERANCE));
        double low = Math.log(Math.max(0.5, (double) (least - fixed)));
        double high = Math.log(Math.max(0.5, (double) (bytes - fixed)));
        double typical = Math.log(TYPICAL_BPP * candidates.pixels() / Byte.SIZE);
        QualitySearch.Result<Trial> found = search(
                new QualitySearch<>(low, high, LOG_SIZE_SLOPE, trial -> Math.log((double) (trial.size() - fixed))),
                (high - typical) / LOG_SIZE_SLOPE);
        Trial nearest = found.under();
        boolean reached = nearest.size() <= bytes && found.over().size() >= least;
        boolean rivalled = candidates.hasRivals(nearest);
        if (!candidates.looksGraphic() && (rivalled || !reached)) {
            content = candidates.exact(bytes);
        }
        if (content.isEmpty() && rivalled) {
            int quality = nearest.content().quality();
            content = candidates.plain().reducedToSize(nearest.error().orElseThrow(), quality, least, bytes);
        }
        if (content.isEmpty() && !reached) {
            throw sizeOutOfReach(bytes, nearest);
        }
        return content.orElse(nearest.content());
    }

    Content atPsnr(double decibels) throws JlicException {
        QualitySearch.Result<Trial> found = search(
                new QualitySearch<>(
                        decibels + PSNR_MARGIN, decibels + PSNR_TOLERANCE - PSNR_MARGIN, PSNR_SLOPE, this::psnr),
                (decibels - TYPICAL_PSNR) / PSNR_SLOPE);
        Trial nearest = found.over();
        boolean reached = psnr(nearest) >= decibels && psnr(found.under()) <= decibels + PSNR_TOLERANCE;
        Optional<Content> content = Optional.empty();
        if (candidates.hasRivals(nearest)) {
            double error = candidates.worstError() / Math.pow(10, (decibels + PSNR_MARGIN) / 10);
            Optional<Content> reduced = candidates
                    .plain()
                    .reducedTo(error, nearest.content().quality(), reached ? nearest.size() : Long.MAX_VALUE);
            content = candidates
                    .exact(reduced.map(candidates::size).orElse(nearest.size()))
                    .or(() -> reduced);
        }
        if (content.isEmpty() && !reached) {
            throw psnrOutOfReach(decibels, nearest);
        }
        return content.orElse(nearest.content());
    }

    /** Searches at effort 0, which is quick, and then at the real effort from where that ended. */
    private QualitySearch.Result<Trial> search(QualitySearch<Trial> search, double offset) {
        int start = (int) Math.max(0, Math.min(MAX_QUALITY, TYPICAL_QUALITY + offset));
        QualitySearch.Result<Trial> found =
                search.run(start, quality -> candidates.trial(encoder, quality, quality, 0, effort == 0 ? 0.4 : 0.02));
        if (effort > 0) {
            found = search.run(found.under().content().quality(), this::trial);
        }
        int below = found.under().content().quality();
        Content.Learned above = found.over().content();
        if (above.quality() <= below) {
            return found;
        }
        if (above.correction().isPresent()) {
            // One more corrected cell has leapt over the target. Keep that cell, and come down smoothly from there.
            encoder.holdCorrectionOf(above);
            QualitySearch.Result<Trial> again = search.run(below, this::trial);
            if (again.met()) {
                return again;
            }
            below = again.under().content().quality();
        }
        return search.near(below, this::trial).orElse(found);
    }

    private JlicException sizeOutOfReach(long bytes, Trial nearest) {
        long exact = candidates.size(candidates.exact(Long.MAX_VALUE).orElseThrow());
        long least = candidates.size(candidates.smallest(end(0, nearest), 0));
        String range = exact <= least
                ? "its smallest file is the lossless one of " + describe(exact)
                : "it can have from " + describe(least) + " to "
                        + describe(Math.min(exact, end(MAX_QUALITY, nearest).size())) + ", and takes "
                        + describe(exact) + " without loss";
        return new JlicException(Reason.UNREACHABLE, describe(bytes) + " is out of reach for this picture: " + range);
    }

    private JlicException psnrOutOfReach(double decibels, Trial nearest) {
        return new JlicException(
                Reason.UNREACHABLE,
                String.format(
                        Locale.ROOT,
                        "%.2f dB is out of reach for this picture: it can have from %.2f to %.2f dB,"
                                + " and quality 100 is lossless",
                        decibels,
                        psnr(end(0, nearest)),
                        psnr(end(MAX_QUALITY, nearest))));
    }

    private Trial end(int quality, Trial known) {
        return known.content().quality() == quality ? known : trial(quality);
    }

    private Trial trial(int quality) {
        return candidates.trial(encoder, quality, quality, effort, 0.5);
    }

    private double psnr(Trial trial) {
        return 10 * Math.log10(candidates.worstError() / trial.error().orElseThrow());
    }

    private String describe(long bytes) {
        return String.format(Locale.ROOT, "%d bytes (%.4f bpp)", bytes, bytes * 8.0 / candidates.pixels());
    }
}
