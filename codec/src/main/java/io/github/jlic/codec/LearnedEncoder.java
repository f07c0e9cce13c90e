package io.github.jlic.codec;

import io.github.jlic.codec.correction.Correction;
import io.github.jlic.codec.correction.Corrector;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.SampleMapping;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.loss.PerceptualLoss;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.codec.lossless.LosslessCoder;
import io.github.jlic.models.coding.Loss;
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

    private final Candidates candidates;
    private final Picture picture;
    private final SampleMapping mapping;
    private final TileGrid grid;
    private final Region whole;
    private final Workers workers;
    private final Optional<Layer> alpha;
    private final int modelId;
    private final Tune tune;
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
        Settings settings = new Settings(
                look,
                Content.Learned.step(quality),
                Content.Learned.step(nominal),
                effort,
                look ? new PerceptualLoss() : Loss.SQUARED_ERROR,
                candidates.stage(partOfWork));
        if (quality == Content.Learned.FIXED_RATE) {
            // Such a model has no step to hold its errors to, so nothing needs its picture.
            return unmeasured(latents(quality, settings, null));
        }
        double bound = Content.errorBound(nominal);
        boolean draft = draftsServe && atLeast.isEmpty() && bound >= LEAST_BOUND_FOR_A_DRAFT;
        PictureSink sink = new PictureSink(decoded, whole, mapping);
        Content.Latents latents = latents(quality, settings, new Reconstruction(sink, draft));
        if (draft) {
            if (Corrector.isWithin(picture, decoded, bound - Reconstruction.DRAFT_ERROR, workers)) {
                return unmeasured(latents);
            }
            draftsServe = false;
            coder.decode(grid, latents.conditions(), latents.streams(), whole, sink);
        }
        Optional<Correction> correction = Corrector.find(picture, decoded, bound, mapping, atLeast, workers);
        correction.ifPresent(found -> found.apply(decoded.layout(), whole, decoded, workers));
        Content.Learned content = new Content.Learned(latents, mapping, correction, alpha);
        return new Trial(
                content,
                candidates.size(content),
                measureError || correction.isPresent() || quality > Content.MAX_QUALITY
                        ? OptionalDouble.of(SquaredError.between(picture, decoded))
                        : OptionalDouble.empty(),
                gauge.stream()
                        .mapToDouble(measure -> measure.of(picture, decoded))
                        .findFirst());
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
        Content.Learned content = new Content.Learned(latents, mapping, Optional.empty(), alpha);
        return new Trial(content, candidates.size(content), OptionalDouble.empty(), OptionalDouble.empty());
    }
}
