package io.github.jlic.codec;

import static io.github.jlic.codec.format.Content.Learned.FIXED_RATE;
import static io.github.jlic.codec.format.Content.Learned.MAX_QUALITY;

import io.github.jlic.codec.Candidates.Trial;
import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.coding.Settings;
import io.github.jlic.parallel.Workers;
import java.io.IOException;
import java.util.Comparator;
import java.util.stream.IntStream;

/** One encoding of one picture: meets the target through the model, or without it where that does better. */
final class PictureEncoder {
    /** Higher efforts try three steps at this one and go on with the best, so they are never worse than it. */
    private static final int STEP_PROBE_EFFORT = 1;

    /** In hundredths of quality. */
    private static final int STEP_PROBE_REACH = 300;

    private final Picture picture;
    private final EncodeOptions options;
    private final LazyModel model;
    private final Workers workers;
    private final Progress progress;
    private final Candidates candidates;

    PictureEncoder(Picture picture, EncodeOptions options, LazyModel model, Workers workers) throws IOException {
        JlicFile.checkSize(picture.width(), picture.height());
        this.picture = picture;
        this.options = options;
        this.model = model;
        this.workers = workers;
        progress = new Progress(options.progress());
        candidates = new Candidates(picture, workers, progress);
    }

    byte[] encode() throws JlicException {
        JlicFile file = candidates.file(
                options.isLossless()
                        ? candidates
                                .plain()
                                .exact(Long.MAX_VALUE, progress.stage(1))
                                .orElseThrow()
                        : lossy());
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
            return rateControl(false).atSize(size.bytes());
        }
        if (target instanceof Target.BitsPerPixel rate) {
            return rateControl(false).atSize((long) (rate.value() * candidates.pixels() / Byte.SIZE));
        }
        if (target instanceof Target.Psnr psnr) {
            return rateControl(true).atPsnr(psnr.decibels());
        }
        return atQuality(
                target instanceof Target.Quality given
                        ? (int) Math.min(MAX_QUALITY, Math.round(100 * given.value()))
                        : file.variableRate() ? 100 * Target.Default.QUALITY : FIXED_RATE);
    }

    private Content atQuality(int quality) throws JlicException {
        boolean searchStep = options.effort() > STEP_PROBE_EFFORT && quality != FIXED_RATE;
        LearnedEncoder encoder = learnedEncoder(searchStep);
        int stored = searchStep ? bestStep(encoder, quality) : quality;
        return candidates.smallest(candidates.trial(encoder, stored, quality, options.effort(), 0.98), quality);
    }

    /** The quality nearby whose step gives the lowest cost, in bits plus error as {@code quality} weighs it. */
    private int bestStep(LearnedEncoder encoder, int quality) {
        double toRgbLevels = 3 * 255.0 * 255 * candidates.pixels() / candidates.worstError();
        double bitsPerError = Settings.bitsPerError(Content.Learned.step(quality)) * toRgbLevels;
        double partOfWork = 1.0 / (options.effort() * options.effort());
        Trial best = IntStream.of(quality, quality - STEP_PROBE_REACH, quality + STEP_PROBE_REACH)
                .filter(other -> other >= 0 && other <= MAX_QUALITY)
                .mapToObj(other -> candidates.trial(encoder, other, quality, STEP_PROBE_EFFORT, partOfWork))
                .min(Comparator.comparingDouble(trial ->
                        Byte.SIZE * trial.size() + bitsPerError * trial.error().orElseThrow()))
                .orElseThrow();
        return best.content().quality();
    }

    private RateControl rateControl(boolean needsError) throws JlicException {
        return new RateControl(candidates, learnedEncoder(needsError), options.effort());
    }

    private LearnedEncoder learnedEncoder(boolean needsError) throws JlicException {
        return new LearnedEncoder(picture, model, workers, needsError || candidates.looksGraphic());
    }
}
