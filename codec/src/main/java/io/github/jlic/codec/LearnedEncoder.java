package io.github.jlic.codec;

import io.github.jlic.codec.correction.Correction;
import io.github.jlic.codec.correction.Corrector;
import io.github.jlic.codec.correction.Detail;
import io.github.jlic.codec.correction.Fractions;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.SampleMapping;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.loss.PerceptualLoss;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.codec.lossless.LosslessCoder;
import io.github.jlic.models.coding.Loss;
import io.github.jlic.models.coding.Quality;
import io.github.jlic.models.coding.Reconstruction;
import io.github.jlic.models.coding.Region;
import io.github.jlic.models.coding.Settings;
import io.github.jlic.models.coding.TileGrid;
import io.github.jlic.models.coding.TiledCoder;
import io.github.jlic.parallel.Workers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Encodes one picture through a model, at as many qualities as its caller cares to try. */
final class LearnedEncoder {
    /** Under a tighter bound, the margin of a draft would fail too many photographs. */
    private static final double LEAST_BOUND_FOR_A_DRAFT = 5 * Reconstruction.DRAFT_ERROR;

    /** Past these qualities a model gains less than the detail does, and soon breaks down. */
    private static final int FINEST_PSNR_QUALITY = 10_800;

    private static final int FINEST_LOOK_QUALITY = 12_000;

    /** Detail starts with a step so coarse that it adds next to nothing, and falls to the quality's own step. */
    private static final int FIRST_DETAIL_QUALITY = 7500;

    private static final int FULL_DETAIL_QUALITY = 10_000;
    private static final double FIRST_DETAIL_FACTOR = 1.6;

    /** At this step in samples, a file is larger than the lossless one. */
    private static final double FINEST_STEP = 0.6;

    private final Candidates candidates;
    private final Picture picture;
    private final SampleMapping mapping;
    private final TileGrid grid;
    private final Region whole;
    private final Workers workers;
    private final Optional<Layer> alpha;
    private final int modelId;
    private final Tune tune;
    private final boolean fixedRate;
    private final TiledCoder coder;
    private final Optional<Gauge> gauge;
    private final boolean measureError;

    /** The colour that a decoder gets from the latest encoding. */
    private final Picture decoded;

    private boolean draftsServe;

    LearnedEncoder(Candidates candidates, LazyModel model, Tune tune, Optional<Gauge> gauge, boolean measureError)
            throws JlicException {
        this.candidates = candidates;
        this.gauge = gauge;
        this.measureError = measureError || gauge.isPresent() || candidates.looksGraphic();
        picture = candidates.forModel();
        mapping = candidates.mapping();
        workers = candidates.workers();
        PictureLayout layout = picture.layout();
        grid = new TileGrid(layout.width(), layout.height());
        whole = new Region(0, 0, layout.width(), layout.height());
        alpha = layout.alpha()
                ? new LosslessCoder(workers, layout.colourChannels()).encode(picture, Long.MAX_VALUE, _ -> {})
                : Optional.empty();
        decoded =
                Picture.blank(new PictureLayout(layout.width(), layout.height(), layout.grey(), false, layout.depth()));
        modelId = model.file().id();
        fixedRate = !model.file().variableRate();
        this.tune = model.file().hasTunes() ? tune : Tune.PSNR;
        coder = new TiledCoder(model.loaded(), workers);
        draftsServe = !this.measureError && mapping.isPlain(layout) && coder.draftIsFaster();
    }

    /**
     * Encodes with the step of one quality, and the error bound and balance of another. Both are as files store them.
     *
     * @param atLeast the correction of an earlier encoding, whose cells are to be corrected again
     */
    Trial encode(int quality, int nominal, int effort, Optional<Correction> atLeast, double partOfWork) {
        boolean look = tune == Tune.LOOK;
        int stored = fixedRate ? quality : Math.min(quality, look ? FINEST_LOOK_QUALITY : FINEST_PSNR_QUALITY);
        Settings settings = new Settings(
                look,
                Content.Learned.step(stored),
                Content.Learned.step(stored + nominal - quality),
                effort,
                look ? new PerceptualLoss() : Loss.SQUARED_ERROR,
                candidates.stage(partOfWork));
        if (fixedRate) {
            // Such a model has no step to hold its errors to, so nothing needs its picture.
            return unmeasured(latents(stored, settings, null));
        }
        double bound = Content.errorBound(nominal);
        boolean draft = draftsServe && atLeast.isEmpty() && bound >= LEAST_BOUND_FOR_A_DRAFT;
        Optional<Fractions> fractions =
                quality > FIRST_DETAIL_QUALITY ? Optional.of(Fractions.beside(decoded.layout())) : Optional.empty();
        PictureSink sink = new PictureSink(decoded, whole, mapping, fractions);
        Content.Latents latents = latents(stored, settings, new Reconstruction(sink, draft));
        if (draft) {
            if (Corrector.isWithin(picture, decoded, bound - Reconstruction.DRAFT_ERROR, workers)) {
                return unmeasured(latents);
            }
            draftsServe = false;
            coder.decode(grid, latents.conditions(), latents.streams(), whole, sink);
        }
        Optional<Detail> detail =
                fractions.flatMap(parts -> Detail.add(picture, decoded, parts, detailStep(quality), workers));
        Optional<Correction> correction = Corrector.find(picture, decoded, bound, mapping, atLeast, workers);
        correction.ifPresent(found -> found.apply(decoded.layout(), whole, decoded, workers));
        Content.Learned content = new Content.Learned(latents, mapping, detail, correction, alpha);
        return new Trial(
                quality,
                content,
                candidates.size(content),
                measureError || correction.isPresent()
                        ? OptionalDouble.of(SquaredError.between(picture, decoded))
                        : OptionalDouble.empty(),
                gauge.stream()
                        .mapToDouble(measure -> measure.of(picture, decoded))
                        .findFirst());
    }

    /** The highest quality that is worth a try. */
    int topQuality() {
        return (int) (2500 * Math.log(Quality.step(0) * mapping.samplesPerLevel() / FINEST_STEP) / Math.log(2));
    }

    private double detailStep(int quality) {
        double early =
                Math.max(0, (double) (FULL_DETAIL_QUALITY - quality) / (FULL_DETAIL_QUALITY - FIRST_DETAIL_QUALITY));
        return Quality.step(quality / 100.0) * mapping.samplesPerLevel() * Math.pow(FIRST_DETAIL_FACTOR, early);
    }

    /** The size of what all encodings have in common. */
    long sizeWithoutColour() {
        return unmeasured(new Content.Latents(modelId, tune, 0, grid, List.of()))
                .size();
    }

    private Content.Latents latents(int quality, Settings settings, @Nullable Reconstruction reconstruction) {
        List<byte[]> streams = coder.encode(grid, new PictureSource(picture, mapping), settings, reconstruction);
        return new Content.Latents(
                modelId,
                tune,
                quality,
                grid,
                streams.stream().map(ByteBuffer::wrap).toList());
    }

    private Trial unmeasured(Content.Latents latents) {
        Content.Learned content = new Content.Learned(latents, mapping, Optional.empty(), Optional.empty(), alpha);
        return new Trial(
                latents.quality(), content, candidates.size(content), OptionalDouble.empty(), OptionalDouble.empty());
    }
}
