package io.github.jlic.codec;

import static io.github.jlic.codec.format.Content.Learned.FIXED_RATE;
import static io.github.jlic.codec.format.Content.MAX_QUALITY;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.format.MetadataBlock;
import io.github.jlic.codec.format.SampleMapping;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.lossless.LosslessCoder;
import io.github.jlic.codec.quality.Ssimulacra2;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.coding.Settings;
import io.github.jlic.parallel.Workers;
import java.io.IOException;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** One encoding of one picture: meets the target through the model, or without it where that does better. */
record PictureEncoder(Picture picture, EncodeOptions options, LazyModel model, Workers workers) {
    /** Higher efforts try three steps at this one and go on with the best, so they are never worse than it. */
    private static final int STEP_PROBE_EFFORT = 1;

    /** In hundredths of quality. */
    private static final int STEP_PROBE_REACH = 300;

    byte[] encode() throws IOException {
        JlicFile.checkSize(picture.width(), picture.height());
        Progress progress = new Progress(options.progress());
        JlicFile file = options.isLossless() ? lossless(progress) : lossy(progress);
        if (file.size() > Integer.MAX_VALUE - Long.BYTES) {
            throw new JlicException(Reason.TOO_LARGE, "the file would be past the limit of 2 GiB");
        }
        progress.report(1);
        return file.toBytes();
    }

    private JlicFile lossless(Progress progress) throws IOException {
        return new JlicFile(
                picture.layout(),
                MetadataBlock.pack(picture.metadata()),
                new Content.Lossless(new LosslessCoder(workers, 0)
                        .encode(picture, Long.MAX_VALUE, progress.stage(1))
                        .orElseThrow()));
    }

    private JlicFile lossy(Progress progress) throws IOException {
        Target target = options.target();
        Candidates candidates = new Candidates(picture, !(target instanceof Target.Psnr), workers, progress);
        ModelFile file = model.file();
        if (!file.variableRate() && !(target instanceof Target.Default)) {
            throw new JlicException(
                    Reason.UNREACHABLE,
                    "model " + file.name() + " was trained for one rate, so it takes no quality, size, PSNR or score;"
                            + " leave that out, or choose a model of another rate");
        }
        SampleMapping mapping = candidates.mapping();
        return candidates.file(
                switch (target) {
                    case Target.Size(long bytes) -> atSize(candidates, bytes);
                    case Target.BitsPerPixel(double rate) ->
                        atSize(candidates, (long) (rate * candidates.pixels() / Byte.SIZE));
                    case Target.Psnr(double decibels) ->
                        atLeast(candidates, new Gauge.Psnr(decibels, mapping.high() - mapping.low()));
                    case Target.Score(double score) -> atLeast(candidates, new Gauge.Score(score, mapping, workers));
                    case Target.Quality(double quality) ->
                        atQuality(candidates, (int) Math.min(MAX_QUALITY, Math.round(100 * quality)));
                    case Target.Default() ->
                        atQuality(candidates, file.variableRate() ? 100 * Target.Default.QUALITY : FIXED_RATE);
                });
    }

    private Content atSize(Candidates candidates, long bytes) throws JlicException {
        Optional<Content> exact = candidates.looksLikeData() ? candidates.exact(bytes) : Optional.empty();
        return exact.isPresent()
                ? exact.get()
                : new RateControl(candidates, encoder(candidates, Optional.empty(), false), options.effort())
                        .atSize(bytes);
    }

    private Content atLeast(Candidates candidates, Gauge gauge) throws JlicException {
        boolean unscorable = gauge instanceof Gauge.Score(double score, var _, var _)
                && (score == 100 || Math.min(picture.width(), picture.height()) < Ssimulacra2.MIN_SIDE);
        return unscorable || candidates.looksLikeData()
                ? candidates.exact(Long.MAX_VALUE).orElseThrow()
                : new RateControl(candidates, encoder(candidates, Optional.of(gauge), true), options.effort())
                        .atLeast(gauge);
    }

    private Content atQuality(Candidates candidates, int quality) throws JlicException {
        if (candidates.looksLikeData()) {
            return candidates.exact(Long.MAX_VALUE).orElseThrow();
        }
        // Only squared error is known on the scale that bits are weighed against.
        boolean searchStep = options.effort() > STEP_PROBE_EFFORT
                && quality != FIXED_RATE
                && (options.tune() == Tune.PSNR || !model.file().hasTunes());
        LearnedEncoder encoder = encoder(candidates, Optional.empty(), searchStep);
        int stored = searchStep ? bestStep(candidates, encoder, quality) : quality;
        return candidates.smallest(encoder.encode(stored, quality, options.effort(), Optional.empty(), 0.98), quality);
    }

    /** The quality nearby whose step gives the lowest cost, in bits plus error as {@code quality} weighs it. */
    private int bestStep(Candidates candidates, LearnedEncoder encoder, int quality) {
        double toRgbLevels = 3
                / Math.pow(candidates.mapping().samplesPerLevel(), 2)
                / picture.layout().colourChannels();
        double bitsPerError = Settings.bitsPerError(Content.Learned.step(quality)) * toRgbLevels;
        double partOfWork = 1.0 / (options.effort() * options.effort());
        return IntStream.of(quality, quality - STEP_PROBE_REACH, quality + STEP_PROBE_REACH)
                .filter(other -> other >= 0 && other <= MAX_QUALITY)
                .mapToObj(other -> encoder.encode(other, quality, STEP_PROBE_EFFORT, Optional.empty(), partOfWork))
                .min(Comparator.comparingDouble(trial ->
                        Byte.SIZE * trial.size() + bitsPerError * trial.error().orElseThrow()))
                .orElseThrow()
                .quality();
    }

    private LearnedEncoder encoder(Candidates candidates, Optional<Gauge> gauge, boolean measureError)
            throws JlicException {
        return new LearnedEncoder(candidates, model, options.tune(), gauge, measureError);
    }
}
