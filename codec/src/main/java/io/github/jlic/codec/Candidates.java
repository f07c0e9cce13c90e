package io.github.jlic.codec;

import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.format.MetadataBlock;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.parallel.Workers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Makes and measures the encodings of one picture that an encoder chooses among. */
final class Candidates {
    /**
     * An encoding through the model.
     *
     * @param size that of its whole file
     * @param error the sum of squares over the colour channels; known wherever the target or a rival needs it
     */
    record Trial(Content.Learned content, long size, OptionalDouble error) {}

    private final Picture picture;
    private final List<MetadataBlock> metadata;
    private final PlainEncoder plain;
    private final boolean looksGraphic;
    private final Progress progress;

    Candidates(Picture picture, Workers workers, Progress progress) throws IOException {
        this.picture = picture;
        this.progress = progress;
        metadata = MetadataBlock.pack(picture.metadata());
        plain = new PlainEncoder(picture, workers, this::size);
        looksGraphic = plain.looksPromising();
    }

    PlainEncoder plain() {
        return plain;
    }

    boolean looksGraphic() {
        return looksGraphic;
    }

    /** Encodes as {@link LearnedEncoder#encode} does, in the given part of the work that is left. */
    Trial trial(LearnedEncoder encoder, int quality, int nominal, int effort, double partOfWork) {
        LearnedEncoder.Result result = encoder.encode(quality, nominal, effort, progress.stage(partOfWork));
        return new Trial(result.content(), size(result.content()), result.error());
    }

    /** The lossless content, if its file has at most so many bytes. */
    Optional<Content> exact(long bytes) {
        return plain.exact(bytes, progress.stage(0.1));
    }

    /** Whether the routes without a model are worth a try against a trial. */
    boolean hasRivals(Trial trial) {
        long correction = trial.content.correction().stream()
                .flatMap(found -> found.layer().streams().stream())
                .mapToLong(ByteBuffer::remaining)
                .sum();
        return looksGraphic || 3 * correction > trial.size;
    }

    /** The trial, or a file without a model that is smaller and no further from the picture. */
    Content smallest(Trial trial, int quality) {
        if (!hasRivals(trial)) {
            return trial.content;
        }
        Content best = trial.error.isEmpty()
                ? trial.content
                : plain.reducedWithin(trial.error.getAsDouble(), quality, trial.size)
                        .orElse(trial.content);
        return exact(size(best)).orElse(best);
    }

    long pixels() {
        return picture.layout().pixels();
    }

    /** The error of a picture at 0 dB. */
    double worstError() {
        PictureLayout layout = picture.layout();
        return Math.pow(layout.maxSample(), 2) * layout.pixels() * layout.colourChannels();
    }

    long size(Content content) {
        return file(content).size();
    }

    JlicFile file(Content content) {
        return new JlicFile(picture.layout(), metadata, content);
    }
}
