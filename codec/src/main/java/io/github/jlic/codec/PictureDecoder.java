package io.github.jlic.codec;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.format.MetadataBlock;
import io.github.jlic.codec.image.ImageException;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.LosslessCoder;
import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.coding.Region;
import io.github.jlic.parallel.Workers;
import java.util.HexFormat;

/** Turns the layers of a file into pixels. */
record PictureDecoder(LazyModel model, Workers workers, long maxPixels) {
    Picture decode(JlicFile file, Region wanted) throws JlicException {
        PictureLayout layout = file.layout().withSize(wanted.width(), wanted.height());
        requireRoom(layout);
        if (file.content() instanceof Content.Learned learned) {
            requireModel(learned);
        }
        Metadata metadata = MetadataBlock.unpack(file.metadata());
        Picture picture = Picture.blank(layout).withMetadata(metadata);
        try {
            if (file.content() instanceof Content.Learned learned) {
                decodeLearned(learned, file.layout(), wanted, picture);
            } else if (file.content() instanceof Content.Plain plain) {
                new LosslessCoder(workers, 0).decode(plain.layer(), file.layout(), wanted, picture);
            }
        } catch (CorruptStreamException e) {
            throw new JlicException(Reason.CORRUPT, "the file is damaged: " + e.getMessage(), e);
        }
        return picture;
    }

    private void decodeLearned(Content.Learned learned, PictureLayout layout, Region wanted, Picture picture)
            throws JlicException {
        // Alpha goes first, as the engine may still be loading.
        learned.alpha()
                .ifPresent(alpha ->
                        new LosslessCoder(workers, layout.colourChannels()).decode(alpha, layout, wanted, picture));
        double step = Content.Learned.step(learned.quality());
        model.coder()
                .decode(
                        layout.width(),
                        layout.height(),
                        step,
                        learned.streams(),
                        wanted,
                        new PictureSink(picture, wanted));
        learned.correction().ifPresent(correction -> correction.apply(layout, wanted, picture, workers));
    }

    private void requireRoom(PictureLayout layout) throws JlicException {
        if (layout.pixels() > maxPixels) {
            throw new JlicException(
                    Reason.TOO_LARGE,
                    layout.width() + "x" + layout.height() + " is past this codec's limit of " + maxPixels + " pixels");
        }
        try {
            layout.requireFits();
        } catch (ImageException e) {
            throw new JlicException(Reason.TOO_LARGE, String.valueOf(e.getMessage()), e);
        }
    }

    private void requireModel(Content.Learned learned) throws JlicException {
        ModelFile file = model.file();
        if (file.id() != learned.modelId()) {
            throw new JlicException(
                    Reason.WRONG_MODEL,
                    "the file needs the model with id " + HexFormat.of().toHexDigits(learned.modelId()) + ", but model "
                            + file.name() + " has id " + HexFormat.of().toHexDigits(file.id())
                            + "; name the model that encoded it");
        }
        if (file.variableRate() == (learned.quality() == Content.Learned.FIXED_RATE)) {
            throw new JlicException(Reason.CORRUPT, "the file is damaged: its quality does not suit its model");
        }
    }
}
