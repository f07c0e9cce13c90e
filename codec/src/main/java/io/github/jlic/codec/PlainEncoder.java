package io.github.jlic.codec;

import io.github.jlic.codec.correction.Corrector;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.codec.lossless.LosslessCoder;
import io.github.jlic.codec.palette.ColourReducer;
import io.github.jlic.parallel.Workers;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Encodes one picture by the routes that need no model: as it is, or with fewer colours. On graphics they often beat
 * the model. Errors are sums of squares over the colour channels.
 */
final class PlainEncoder {
    /** How the size of a graphic grows, in its logarithm, with each hundredth of a decibel. */
    private static final double LOG_SIZE_SLOPE = 0.0005;

    /** In hundredths of quality. The last doubles the error bound. */
    private static final int[] LABEL_DROPS = {0, 800, 1600, 2500};

    private final Picture picture;
    private final Workers workers;
    private final LosslessCoder lossless;
    private final ToLongFunction<Content> fileSize;

    /** A picture with fewer colours, its coding and the size of its file. Each lacks if it would be too large. */
    private record Attempt(Optional<Picture> reduced, Optional<Layer> layer, double size) {}

    PlainEncoder(Picture picture, Workers workers, ToLongFunction<Content> fileSize) {
        this.picture = picture;
        this.workers = workers;
        this.fileSize = fileSize;
        lossless = new LosslessCoder(workers, 0);
    }

    /** Photographs are spared these routes: they do not repeat themselves. */
    boolean looksPromising() {
        return lossless.looksCheap(picture);
    }

    /** The lossless content, if its file has at most so many bytes. */
    Optional<Content> exact(long bytes, DoubleConsumer progress) {
        return lossless.encode(picture, bytes, progress)
                .<Content>map(Content.Lossless::new)
                .filter(content -> fileSize.applyAsLong(content) <= bytes);
    }

    /** The first palette within the error and the bound of the quality, if its file has at most so many bytes. */
    Optional<Content> reducedWithin(double error, int quality, long bytes) {
        Optional<Picture> reduced = ColourReducer.of(picture, Content.Learned.errorBound(quality) / 2)
                .flatMap(reducer -> reducer.within(error, copy -> meetsBound(copy, quality)));
        return attempt(reduced, bytes).layer.map(layer -> new Content.Reduced(quality, layer));
    }

    /** The palette that just reaches an error, if its file has at most so many bytes. */
    Optional<Content> reducedTo(double error, int quality, long bytes) {
        return labelled(attempt(finelyTunable().flatMap(reducer -> reducer.justWithin(error)), bytes), quality);
    }

    /** A palette whose file has from {@code least} to {@code most} bytes, or else fewer, if one is within the error. */
    Optional<Content> reducedToSize(double error, int quality, long least, long most) {
        Optional<ColourReducer> reducer = finelyTunable();
        Attempt best = new QualitySearch<Attempt>(
                        Math.log((double) least), Math.log((double) most), LOG_SIZE_SLOPE, a -> Math.log(a.size))
                .run(0, gain -> {
                    double lessError = error * Math.pow(10, -gain / 1000.0);
                    return attempt(reducer.flatMap(r -> r.justWithin(lessError)), 2 * most);
                })
                .under();
        return best.size <= most ? labelled(best, quality) : Optional.empty();
    }

    /** A limit on solid colours would put a floor under the size and the PSNR. */
    private Optional<ColourReducer> finelyTunable() {
        return ColourReducer.of(picture, Double.POSITIVE_INFINITY);
    }

    private Attempt attempt(Optional<Picture> reduced, long bytes) {
        Optional<Layer> layer = reduced.flatMap(copy -> lossless.encode(copy, bytes, share -> {}));
        double size = layer.isPresent()
                ? fileSize.applyAsLong(new Content.Reduced(0, layer.get()))
                : Double.POSITIVE_INFINITY;
        return new Attempt(reduced, layer.filter(any -> size <= bytes), size);
    }

    /** Gives a palette the highest quality, from this one a little way down, whose bound it meets. */
    private Optional<Content> labelled(Attempt attempt, int quality) {
        return attempt.layer.flatMap(layer -> IntStream.of(LABEL_DROPS)
                .map(drop -> Math.max(0, quality - drop))
                .filter(label -> meetsBound(attempt.reduced.orElseThrow(), label))
                .<Content>mapToObj(label -> new Content.Reduced(label, layer))
                .findFirst());
    }

    private boolean meetsBound(Picture reduced, int quality) {
        return Corrector.isWithin(picture, reduced, Content.Learned.errorBound(quality), workers);
    }
}
