package io.github.jlic.codec;

import io.github.jlic.codec.correction.Corrector;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.lossless.LosslessCoder;
import io.github.jlic.codec.lossless.Workers;
import io.github.jlic.codec.palette.ColourReducer;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.ToLongFunction;

/**
 * Encodes one picture by the routes that need no model: as it is, or with fewer colours. On graphics they often beat
 * the model. Errors are sums of squares over the colour channels.
 */
final class PlainEncoder {
    /** How the size of a graphic grows, in its logarithm, with each hundredth of a decibel. */
    private static final double LOG_SIZE_SLOPE = 0.0005;

    private final Picture picture;
    private final Workers workers;
    private final LosslessCoder lossless;
    private final ToLongFunction<Content> fileSize;

    /** A palette, and the size of its file. There is none where it would be too large. */
    private record Attempt(Optional<Picture> reduced, Optional<Content> content, double size) {}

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
        Optional<ColourReducer> reducer = ColourReducer.of(picture, Content.Learned.errorBound(quality) / 2);
        return bounded(attempt(reducer.flatMap(r -> r.within(error)), quality, bytes), quality);
    }

    /** The same, with no more colour than the error calls for. */
    Optional<Content> reducedTo(double error, int quality, long bytes) {
        return bounded(attempt(finelyTunable().flatMap(r -> r.justWithin(error)), quality, bytes), quality);
    }

    /** A palette whose file has from {@code least} to {@code most} bytes, or else fewer, if one is within the error. */
    Optional<Content> reducedToSize(double error, int quality, long least, long most) {
        Optional<ColourReducer> reducer = finelyTunable();
        Attempt best = new QualitySearch<Attempt>(
                        Math.log((double) least), Math.log((double) most), LOG_SIZE_SLOPE, a -> Math.log(a.size))
                .run(0, gain -> {
                    double lessError = error * Math.pow(10, -gain / 1000.0);
                    return attempt(reducer.flatMap(r -> r.justWithin(lessError)), quality, 2 * most);
                })
                .under();
        return best.size <= most ? bounded(best, quality) : Optional.empty();
    }

    /** A limit on solid colours would put a floor under the size and the PSNR. */
    private Optional<ColourReducer> finelyTunable() {
        return ColourReducer.of(picture, Double.POSITIVE_INFINITY);
    }

    private Attempt attempt(Optional<Picture> reduced, int quality, long bytes) {
        Optional<Content> content = reduced.flatMap(copy -> lossless.encode(copy, bytes, share -> {}))
                .<Content>map(layer -> new Content.Reduced(quality, layer))
                .filter(coded -> fileSize.applyAsLong(coded) <= bytes);
        return new Attempt(
                reduced, content, content.isPresent() ? fileSize.applyAsLong(content.get()) : Double.POSITIVE_INFINITY);
    }

    private Optional<Content> bounded(Attempt attempt, int quality) {
        return attempt.content.filter(content -> Corrector.isWithin(
                picture, attempt.reduced.orElseThrow(), Content.Learned.errorBound(quality), workers));
    }
}
