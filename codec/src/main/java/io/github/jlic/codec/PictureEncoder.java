package io.github.jlic.codec;

import static io.github.jlic.codec.format.Content.Learned.FIXED_RATE;
import static io.github.jlic.codec.format.Content.Learned.MAX_QUALITY;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.format.MetadataBlock;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.lossless.LosslessCoder;
import io.github.jlic.codec.lossless.Workers;
import io.github.jlic.models.ModelFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;

/** One encoding of one picture: meets the target, and chooses between the learned and the lossless route. */
final class PictureEncoder {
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

    /** The PSNR is not a number unless it was asked for. */
    private record Trial(Content.Learned content, long size, double psnr) {}

    private final Picture picture;
    private final EncodeOptions options;
    private final LazyModel model;
    private final Workers workers;
    private final LosslessCoder lossless;
    private final List<MetadataBlock> metadata;
    private final Progress progress;

    PictureEncoder(Picture picture, EncodeOptions options, LazyModel model, Workers workers) throws IOException {
        JlicFile.checkSize(picture.width(), picture.height());
        this.picture = picture;
        this.options = options;
        this.model = model;
        this.workers = workers;
        lossless = new LosslessCoder(workers, 0);
        metadata = MetadataBlock.pack(picture.metadata());
        progress = new Progress(options.progress());
    }

    byte[] encode() throws JlicException {
        JlicFile file = file(options.isLossless() ? exact(Long.MAX_VALUE).orElseThrow() : lossy());
        if (file.size() > Integer.MAX_VALUE - Long.BYTES) {
            throw new JlicException(Reason.TOO_LARGE, "the file would be past the limit of 2 GiB");
        }
        progress.report(1);
        return file.toBytes();
    }

    private Content lossy() throws JlicException {
        Target target = options.target();
        ModelFile file = model.file();
        if (!file.variableRate() && !(target instanceof Target.Default)) {
            throw new JlicException(
                    Reason.UNREACHABLE,
                    "model " + file.name() + " was trained for one rate, so it takes no quality, size or PSNR;"
                            + " leave that out, or choose a model of another rate");
        }
        if (target instanceof Target.Size size) {
            return atSize(size.bytes());
        }
        if (target instanceof Target.BitsPerPixel rate) {
            return atSize((long) (rate.value() * picture.layout().pixels() / Byte.SIZE));
        }
        if (target instanceof Target.Psnr psnr) {
            return atPsnr(psnr.decibels());
        }
        int quality = target instanceof Target.Quality given
                ? (int) Math.min(MAX_QUALITY, Math.round(100 * given.value()))
                : file.variableRate() ? TYPICAL_QUALITY : FIXED_RATE;
        Trial trial = trial(new LearnedEncoder(picture, model, workers), quality, options.effort(), 0.98);
        return exactIfSmaller(trial).orElse(trial.content);
    }

    private Content atSize(long bytes) throws JlicException {
        Optional<Content> cheap = lossless.looksCheap(picture) ? exact(bytes) : Optional.empty();
        if (cheap.isPresent()) {
            return cheap.get();
        }
        LearnedEncoder encoder = new LearnedEncoder(picture, model, workers);
        // Metadata and alpha take the same at every quality, and would bend the curve.
        long fixed = file(encoder.withoutColour()).size();
        double low = Math.log(Math.max(0.5, bytes * (1 - SIZE_TOLERANCE) - fixed));
        double high = Math.log(Math.max(0.5, (double) (bytes - fixed)));
        double typical = Math.log(TYPICAL_BPP * picture.layout().pixels() / Byte.SIZE);
        QualitySearch.Result<Trial> found = search(
                encoder,
                new QualitySearch<>(low, high, LOG_SIZE_SLOPE, trial -> Math.log((double) (trial.size - fixed))),
                (high - typical) / LOG_SIZE_SLOPE);
        Trial best = found.under();
        boolean reachable = best.size <= bytes && found.over().size >= bytes * (1 - SIZE_TOLERANCE);
        if (reachable) {
            return leansOnCorrection(best) ? exact(bytes).orElse(best.content) : best.content;
        }
        Content exact = exact(Long.MAX_VALUE).orElseThrow();
        long exactSize = file(exact).size();
        if (exactSize <= bytes) {
            return exact;
        }
        long least = end(encoder, 0, best).size;
        String range = exactSize <= least
                ? "its smallest file is the lossless one of " + describe(exactSize)
                : "it can have from " + describe(least) + " to "
                        + describe(Math.min(exactSize, end(encoder, MAX_QUALITY, best).size)) + ", and takes "
                        + describe(exactSize) + " without loss";
        throw new JlicException(Reason.UNREACHABLE, describe(bytes) + " is out of reach for this picture: " + range);
    }

    private Content atPsnr(double decibels) throws JlicException {
        LearnedEncoder encoder = new LearnedEncoder(picture, model, workers);
        QualitySearch.Result<Trial> found = search(
                encoder,
                new QualitySearch<>(
                        decibels + PSNR_MARGIN, decibels + PSNR_TOLERANCE - PSNR_MARGIN, PSNR_SLOPE, Trial::psnr),
                (decibels - TYPICAL_PSNR) / PSNR_SLOPE);
        Trial best = found.over();
        Optional<Content> exact = exactIfSmaller(best);
        if (exact.isPresent() || (best.psnr >= decibels && found.under().psnr <= decibels + PSNR_TOLERANCE)) {
            return exact.orElse(best.content);
        }
        throw new JlicException(
                Reason.UNREACHABLE,
                String.format(
                        Locale.ROOT,
                        "%.2f dB is out of reach for this picture: it can have from %.2f to %.2f dB,"
                                + " and quality 100 is lossless",
                        decibels,
                        end(encoder, 0, best).psnr,
                        end(encoder, MAX_QUALITY, best).psnr));
    }

    /** Searches at effort 0, which is quick, and then at the real effort from where that ended. */
    private QualitySearch.Result<Trial> search(LearnedEncoder encoder, QualitySearch<Trial> search, double offset) {
        int start = (int) Math.max(0, Math.min(MAX_QUALITY, TYPICAL_QUALITY + offset));
        int effort = options.effort();
        QualitySearch.Result<Trial> found =
                search.run(start, quality -> trial(encoder, quality, 0, effort == 0 ? 0.4 : 0.02));
        IntFunction<Trial> realTrial = quality -> trial(encoder, quality, effort, 0.5);
        if (effort > 0) {
            found = search.run(found.under().content.quality(), realTrial);
        }
        int below = found.under().content.quality();
        Content.Learned above = found.over().content;
        if (above.quality() > below && above.correction().isPresent()) {
            // One more corrected cell has leapt over the target. Keep that cell, and come down smoothly from there.
            encoder.holdErrorBoundOf(above.quality());
            QualitySearch.Result<Trial> again = search.run(below, realTrial);
            return again.met() ? again : found;
        }
        return found;
    }

    private Trial end(LearnedEncoder encoder, int quality, Trial known) {
        return known.content.quality() == quality ? known : trial(encoder, quality, options.effort(), 0.5);
    }

    private Trial trial(LearnedEncoder encoder, int quality, int effort, double partOfWork) {
        Content.Learned content = encoder.encode(quality, effort, progress.stage(partOfWork));
        double psnr = options.target() instanceof Target.Psnr ? encoder.psnr(content) : Double.NaN;
        return new Trial(content, file(content).size(), psnr);
    }

    /** Photographs are spared the attempt: they do not repeat themselves, and the model keeps most of them. */
    private Optional<Content> exactIfSmaller(Trial trial) {
        return leansOnCorrection(trial) || lossless.looksCheap(picture) ? exact(trial.size) : Optional.empty();
    }

    private static boolean leansOnCorrection(Trial trial) {
        long bytes = trial.content.correction().stream()
                .flatMap(correction -> correction.layer().streams().stream())
                .mapToLong(ByteBuffer::remaining)
                .sum();
        return 3 * bytes > trial.size;
    }

    /** The lossless content, if its file has at most so many bytes. */
    private Optional<Content> exact(long bytes) {
        return lossless.encode(picture, bytes, progress.stage(options.isLossless() ? 1 : 0.1))
                .<Content>map(Content.Lossless::new)
                .filter(content -> file(content).size() <= bytes);
    }

    private JlicFile file(Content content) {
        return new JlicFile(picture.layout(), metadata, content);
    }

    private String describe(long bytes) {
        return String.format(
                Locale.ROOT,
                "%d bytes (%.4f bpp)",
                bytes,
                bytes * 8.0 / picture.layout().pixels());
    }
}
