package io.github.jlic.codec;

import io.github.jlic.codec.correction.Correction;
import io.github.jlic.codec.correction.Corrector;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.codec.lossless.LosslessCoder;
import io.github.jlic.codec.lossless.Workers;
import io.github.jlic.models.coding.Region;
import io.github.jlic.models.coding.Settings;
import io.github.jlic.models.coding.TiledCoder;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;

/** Encodes one picture through a model, at as many qualities as its caller cares to try. */
final class LearnedEncoder {
    private final Picture picture;
    private final Region whole;
    private final Workers workers;
    private final Optional<Layer> alpha;
    private final int modelId;
    private final TiledCoder coder;

    /** The colour that a decoder gets from the latest encoding, before any correction. */
    private final Picture decoded;

    private int boundQuality;

    LearnedEncoder(Picture picture, LazyModel model, Workers workers) throws JlicException {
        this.picture = picture;
        this.workers = workers;
        PictureLayout layout = picture.layout();
        whole = new Region(0, 0, layout.width(), layout.height());
        alpha = layout.alpha()
                ? new LosslessCoder(workers, layout.colourChannels()).encode(picture, Long.MAX_VALUE, share -> {})
                : Optional.empty();
        decoded =
                Picture.blank(new PictureLayout(layout.width(), layout.height(), layout.grey(), false, layout.depth()));
        modelId = model.file().id();
        coder = model.coder();
    }

    /** From now on, corrects errors at least as strictly as this quality asks. */
    void holdErrorBoundOf(int quality) {
        boundQuality = quality;
    }

    /** Encodes at a quality as files store it. */
    Content.Learned encode(int quality, int effort, DoubleConsumer progress) {
        double step = Content.Learned.step(quality);
        // A fixed-rate model has no step to hold its errors to, so nothing needs its picture.
        boolean fixedRate = quality == Content.Learned.FIXED_RATE;
        List<byte[]> streams = coder.encode(
                whole.width(),
                whole.height(),
                region -> picture.readRgb(region.x(), region.y(), region.width(), region.height()),
                new Settings(step, effort, progress),
                fixedRate ? null : new PictureSink(decoded, whole));
        Optional<Correction> correction = fixedRate
                ? Optional.empty()
                : Corrector.find(picture, decoded, Content.Learned.step(Math.max(quality, boundQuality)) / 2, workers);
        return new Content.Learned(
                modelId, quality, streams.stream().map(ByteBuffer::wrap).toList(), correction, alpha);
    }

    /** What all encodings have in common. */
    Content.Learned withoutColour() {
        return new Content.Learned(modelId, 0, List.of(), Optional.empty(), alpha);
    }

    /** The PSNR of the latest encoding. Ask only once for each, as this applies its correction. */
    double psnr(Content.Learned latest) {
        PictureLayout layout = decoded.layout();
        latest.correction().ifPresent(correction -> correction.apply(layout, whole, decoded, workers));
        double squaredError = 0;
        int[] original = new int[layout.width()];
        int[] copy = new int[layout.width()];
        for (int y = 0; y < layout.height(); y++) {
            for (int channel = 0; channel < layout.channels(); channel++) {
                picture.readChannel(channel, 0, y, layout.width(), 1, original);
                decoded.readChannel(channel, 0, y, layout.width(), 1, copy);
                long sum = 0;
                for (int x = 0; x < original.length; x++) {
                    long error = (long) original[x] - copy[x];
                    sum += error * error;
                }
                squaredError += (double) sum;
            }
        }
        double peak = layout.maxSample();
        return 10 * Math.log10(peak * peak * layout.pixels() * layout.channels() / squaredError);
    }
}
