package io.github.jlic.codec;

import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.format.MetadataBlock;
import io.github.jlic.codec.format.SampleMapping;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.prepare.HiddenColour;
import io.github.jlic.codec.prepare.SampleUse;
import io.github.jlic.parallel.Workers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;

/** One picture as the lossy routes are given it, and the choice among what they make of it. */
final class Candidates {
    private final Picture forModel;
    private final List<MetadataBlock> metadata;
    private final Workers workers;
    private final Progress progress;
    private final SampleUse samples;
    private final PlainEncoder plain;
    private final boolean looksGraphic;

    /** With {@code seenAsLight}, a picture in linear light is coded as it shows, rather than sample by sample. */
    Candidates(Picture picture, boolean seenAsLight, Workers workers, Progress progress) throws IOException {
        this.workers = workers;
        this.progress = progress;
        metadata = MetadataBlock.pack(picture.metadata());
        int hiddenColours = HiddenColour.count(picture);
        forModel = hiddenColours > 0 ? HiddenColour.smoothed(picture) : picture;
        samples = SampleUse.of(forModel, seenAsLight && picture.metadata().isLinearLight());
        plain = new PlainEncoder(
                hiddenColours > 1 ? HiddenColour.cleared(picture) : picture,
                hiddenColours <= 1,
                mapping(),
                workers,
                this::size);
        looksGraphic = plain.looksPromising();
    }

    Picture forModel() {
        return forModel;
    }

    SampleMapping mapping() {
        return samples.mapping();
    }

    Workers workers() {
        return workers;
    }

    PlainEncoder plain() {
        return plain;
    }

    boolean looksGraphic() {
        return looksGraphic;
    }

    /** Whether the samples look like labels or measurements, of which no lossy route would leave anything useful. */
    boolean looksLikeData() {
        PictureLayout layout = forModel.layout();
        boolean narrow = mapping().high() - mapping().low() < layout.maxSample();
        return samples.concentrated() || (layout.depth() > Byte.SIZE && looksGraphic && (layout.grey() || narrow));
    }

    /** A listener for a stage that takes the given part of the work that is left. */
    DoubleConsumer stage(double partOfWork) {
        return progress.stage(partOfWork);
    }

    /** The content that keeps every visible sample, if its file has at most so many bytes. */
    Optional<Content> exact(long bytes) {
        return plain.exact(bytes, progress.stage(0.1));
    }

    /** Whether the routes without a model are worth a try against a trial. */
    boolean hasRivals(Trial trial) {
        long correction = trial.content().correction().stream()
                .flatMap(found -> found.layer().streams().stream())
                .mapToLong(ByteBuffer::remaining)
                .sum();
        return looksGraphic || 3 * correction > trial.size();
    }

    /** The trial, or a file without a model that is smaller and no further from the picture. */
    Content smallest(Trial trial, int quality) {
        if (!hasRivals(trial)) {
            return trial.content();
        }
        Content best = trial.error().isEmpty()
                ? trial.content()
                : plain.reducedWithin(trial.error().getAsDouble(), quality, trial.size())
                        .orElse(trial.content());
        return exact(size(best)).orElse(best);
    }

    long pixels() {
        return forModel.layout().pixels();
    }

    long size(Content content) {
        return file(content).size();
    }

    JlicFile file(Content content) {
        return new JlicFile(forModel.layout(), metadata, content);
    }
}
