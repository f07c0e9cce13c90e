package io.github.jlic.codec;

import io.github.jlic.codec.correction.Correction;
import io.github.jlic.codec.correction.Corrector;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.codec.lossless.LosslessCoder;
import io.github.jlic.models.coding.Reconstruction;
import io.github.jlic.models.coding.Region;
import io.github.jlic.models.coding.Settings;
import io.github.jlic.models.coding.TiledCoder;
import io.github.jlic.parallel.Workers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Encodes one picture through a model, at as many qualities as its caller cares to try. */
final class LearnedEncoder {
    /** Under a tighter bound, the margin of a draft would fail too many photographs. */
    private static final double LEAST_BOUND_FOR_A_DRAFT = 5 * Reconstruction.DRAFT_ERROR;

    /**
     * One encoding.
     *
     * @param error the sum of squares over the colour channels, if it was asked for or a correction was needed
     */
    record Result(Content.Learned content, OptionalDouble error) {}

    private final Picture picture;
    private final Region whole;
    private final Workers workers;
    private final Optional<Layer> alpha;
    private final int modelId;
    private final TiledCoder coder;
    private final boolean measureError;

    /** The colour that a decoder gets from the latest encoding. */
    private final Picture decoded;

    private boolean draftsServe;
    private Optional<Correction> leastCorrection = Optional.empty();

    LearnedEncoder(Picture picture, LazyModel model, Workers workers, boolean measureError) throws JlicException {
        this.picture = picture;
        this.workers = workers;
        this.measureError = measureError;
        PictureLayout layout = picture.layout();
        whole = new Region(0, 0, layout.width(), layout.height());
        alpha = layout.alpha()
                ? new LosslessCoder(workers, layout.colourChannels()).encode(picture, Long.MAX_VALUE, share -> {})
                : Optional.empty();
        decoded =
                Picture.blank(new PictureLayout(layout.width(), layout.height(), layout.grey(), false, layout.depth()));
        modelId = model.file().id();
        coder = model.coder();
        draftsServe = !measureError && Reconstruction.draftIsFaster();
    }

    /** From now on, corrects at least what an earlier encoding did. */
    void holdCorrectionOf(Content.Learned earlier) {
        leastCorrection = earlier.correction();
        draftsServe = false;
    }

    /** Encodes with the step of one quality, and the error bound and balance of another. Both are as files store them. */
    Result encode(int quality, int nominal, int effort, DoubleConsumer progress) {
        Settings settings =
                new Settings(Content.Learned.step(quality), Content.Learned.step(nominal), effort, progress);
        if (quality == Content.Learned.FIXED_RATE) {
            // Such a model has no step to hold its errors to, so nothing needs its picture.
            return uncorrected(quality, streams(settings, null));
        }
        double bound = Content.Learned.errorBound(nominal);
        boolean draft = draftsServe && bound >= LEAST_BOUND_FOR_A_DRAFT;
        PictureSink sink = new PictureSink(decoded, whole);
        List<ByteBuffer> streams = streams(settings, new Reconstruction(sink, draft));
        if (draft) {
            if (Corrector.isWithin(picture, decoded, bound - Reconstruction.DRAFT_ERROR, workers)) {
                return uncorrected(quality, streams);
            }
            draftsServe = false;
            coder.decode(whole.width(), whole.height(), settings.step(), streams, whole, sink);
        }
        Optional<Correction> correction = Corrector.find(picture, decoded, bound, leastCorrection, workers);
        correction.ifPresent(found -> found.apply(decoded.layout(), whole, decoded, workers));
        return new Result(
                new Content.Learned(modelId, quality, streams, correction, alpha),
                measureError || correction.isPresent() ? OptionalDouble.of(squaredError()) : OptionalDouble.empty());
    }

    /** What all encodings have in common. */
    Content.Learned withoutColour() {
        return uncorrected(0, List.of()).content();
    }

    private List<ByteBuffer> streams(Settings settings, @Nullable Reconstruction reconstruction) {
        return coder
                .encode(
                        whole.width(),
                        whole.height(),
                        region -> picture.readRgb(region.x(), region.y(), region.width(), region.height()),
                        settings,
                        reconstruction)
                .stream()
                .map(ByteBuffer::wrap)
                .toList();
    }

    private Result uncorrected(int quality, List<ByteBuffer> streams) {
        return new Result(
                new Content.Learned(modelId, quality, streams, Optional.empty(), alpha), OptionalDouble.empty());
    }

    private double squaredError() {
        double squaredError = 0;
        int[] original = new int[whole.width()];
        int[] copy = new int[whole.width()];
        for (int y = 0; y < whole.height(); y++) {
            for (int channel = 0; channel < decoded.layout().channels(); channel++) {
                picture.readChannel(channel, 0, y, whole.width(), 1, original);
                decoded.readChannel(channel, 0, y, whole.width(), 1, copy);
                long sum = 0;
                for (int x = 0; x < original.length; x++) {
                    long error = (long) original[x] - copy[x];
                    sum += error * error;
                }
                squaredError += (double) sum;
            }
        }
        return squaredError;
    }
}
