package io.github.jlic.codec;

import io.github.jlic.codec.correction.Corrector;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.SampleMapping;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.codec.lossless.LosslessCoder;
import io.github.jlic.codec.palette.ColourReducer;
import io.github.jlic.parallel.Workers;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Encodes one picture by the routes that need no model: as it is, or with fewer colours. On graphics they often beat
 * the model. Errors are sums of squares over the colour channels.
 */
final class PlainEncoder {
    /** How the size of a graphic grows, in its logarithm, with each hundredth of a decibel. */
    private static final double LOG_SIZE_SLOPE = 0.0005;

    private static final int PALETTE_RUNGS_BELOW = 1000;

    /** In hundredths of quality. The last doubles the error bound. */
    private static final int[] LABEL_DROPS = {0, 800, 1600, 2500};

    private final Picture picture;
    private final boolean untouched;
    private final SampleMapping mapping;
    private final Workers workers;
    private final LosslessCoder lossless;
    private final ToLongFunction<Content> fileSize;

    /** A picture with fewer colours, its coding and the size of its file. Each lacks if it would be too large. */
    private record Attempt(Optional<Picture> reduced, Optional<Layer> layer, double size) {}

    /** The picture is {@code untouched} unless it has lost the colour of its hidden pixels. */
    PlainEncoder(
            Picture picture,
            boolean untouched,
            SampleMapping mapping,
            Workers workers,
            ToLongFunction<Content> fileSize) {
        this.picture = picture;
        this.untouched = untouched;
        this.mapping = mapping;
        this.workers = workers;
        this.fileSize = fileSize;
        lossless = new LosslessCoder(workers, 0);
    }

    /** Photographs are spared these routes: they do not repeat themselves. */
    boolean looksPromising() {
        return lossless.looksCheap(picture);
    }

    /** The content that keeps every visible sample, if its file has at most so many bytes. */
    Optional<Content> exact(long bytes, DoubleConsumer progress) {
        return lossless.encode(picture, bytes, progress)
                .<Content>map(layer ->
                        untouched ? new Content.Lossless(layer) : new Content.Reduced(Content.MAX_QUALITY, layer))
                .filter(content -> fileSize.applyAsLong(content) <= bytes);
    }

    /** The first palette within the error and the bound of the quality, if its file has at most so many bytes. */
    Optional<Content> reducedWithin(double error, int quality, long bytes) {
        Optional<Picture> reduced = reducer(Content.errorBound(quality) / 2)
                .flatMap(reducer -> reducer.within(error, copy -> meetsBound(copy, quality)));
        return attempt(reduced, bytes).layer.map(layer -> new Content.Reduced(quality, layer));
    }

    /** The palette that just reaches an error, if its file has at most so many bytes. */
    Optional<Content> reducedTo(double error, int quality, long bytes) {
        return labelled(attempt(finelyTunable().flatMap(reducer -> reducer.justWithin(error)), bytes), quality);
    }

    /** A palette whose file has from {@code least} to {@code most} bytes, or else fewer, if one is within the error. */
    Optional<Content> reducedToSize(double error, int quality, long least, long most) {
        IntFunction<Optional<Picture>> ladder = palettes(error);
        Attempt best = new QualitySearch<Attempt>(
                        Math.log((double) least),
                        Math.log((double) most),
                        LOG_SIZE_SLOPE,
                        Content.MAX_QUALITY,
                        a -> Math.log(a.size))
                .run(0, rung -> attempt(ladder.apply(rung), 2 * most))
                .under();
        return best.size <= most ? labelled(best, quality) : Optional.empty();
    }

    /** The coarsest palette that the gauge accepts, near one of the given error, if its file has at most so many bytes. */
    Optional<Content> reducedTo(Gauge gauge, double error, int quality, long bytes) {
        // The search starts some way up, so that it can go down too.
        IntFunction<Optional<Picture>> ladder = palettes(error * Math.pow(10, PALETTE_RUNGS_BELOW / 1000.0));
        return labelled(attempt(toGauge(ladder, gauge), bytes), quality);
    }

    /** Palettes whose error falls from the given one by a hundredth of a decibel with each rung. */
    private IntFunction<Optional<Picture>> palettes(double error) {
        Optional<ColourReducer> reducer = finelyTunable();
        return rung -> reducer.flatMap(found -> found.justWithin(error * Math.pow(10, -rung / 1000.0)));
    }

    private Optional<Picture> toGauge(IntFunction<Optional<Picture>> ladder, Gauge gauge) {
        record Rung(Optional<Picture> reduced, double value) {}
        Rung best = new QualitySearch<Rung>(
                        gauge.straightened(gauge.least()),
                        gauge.straightened(gauge.most()),
                        2 * gauge.slope(),
                        Content.MAX_QUALITY,
                        rung -> gauge.straightened(rung.value))
                .run(PALETTE_RUNGS_BELOW, rung -> {
                    Optional<Picture> reduced = ladder.apply(rung);
                    return new Rung(
                            reduced,
                            reduced.map(copy -> gauge.of(picture, copy)).orElse(Double.POSITIVE_INFINITY));
                })
                .over();
        return best.reduced.filter(_ -> best.value >= gauge.least());
    }

    /** A limit on solid colours would put a floor under the size and the PSNR. */
    private Optional<ColourReducer> finelyTunable() {
        return reducer(Double.POSITIVE_INFINITY);
    }

    /** A palette measures its errors in the full range of the samples. */
    private Optional<ColourReducer> reducer(double solidError) {
        return mapping.isPlain(picture.layout()) ? ColourReducer.of(picture, solidError) : Optional.empty();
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
        return Corrector.isWithin(picture, reduced, Content.errorBound(quality), workers);
    }
}
