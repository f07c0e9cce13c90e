package io.github.jlic.codec;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.correction.Fractions;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.format.PixelLimit;
import io.github.jlic.codec.image.ImageException;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.codec.lossless.LosslessCoder;
import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.coding.Region;
import io.github.jlic.models.coding.TiledCoder;
import io.github.jlic.parallel.Workers;
import java.util.Optional;

/** Turns the layers of a file into pixels. */
record PictureDecoder(Models models, Workers workers, PixelLimit limit) {
    /** A picture of more bytes is not allocated until its first tile has decoded. */
    private static final long BYTES_TAKEN_ON_TRUST = 64 << 20;

    Picture decode(JlicFile file, Region wanted) throws JlicException {
        PictureLayout layout = file.layout().withSize(wanted.width(), wanted.height());
        limit.require(layout.width(), layout.height());
        try {
            layout.requireFits();
        } catch (ImageException e) {
            throw new JlicException(Reason.TOO_LARGE, String.valueOf(e.getMessage()), e);
        }
        Metadata metadata = limit.unpack(file.metadata());
        try {
            if (layout.pixels() * layout.bytesPerPixel() > BYTES_TAKEN_ON_TRUST) {
                pixels(file, new Region(wanted.x(), wanted.y(), 1, 1));
            }
            return pixels(file, wanted)
                    .withMetadata(layout.equals(file.layout()) ? metadata : metadata.forRegion(wanted.x(), wanted.y()));
        } catch (CorruptStreamException e) {
            throw new JlicException(Reason.CORRUPT, "the file is damaged: " + e.getMessage(), e);
        }
    }

    private Picture pixels(JlicFile file, Region wanted) throws JlicException {
        PictureLayout layout = file.layout();
        Picture picture = Picture.blank(layout.withSize(wanted.width(), wanted.height()));
        switch (file.content()) {
            case Content.Lossless(Layer layer) -> new LosslessCoder(workers, 0).decode(layer, layout, wanted, picture);
            case Content.Reduced(int _, Layer layer) ->
                new LosslessCoder(workers, 0).decode(layer, layout, wanted, picture);
            case Content.Learned(var latents, var mapping, var detail, var correction, var alpha) -> {
                LazyModel model = models.withId(latents.modelId(), file.version());
                requireSuits(latents, model.file());
                // Alpha goes first, as the engine may still be loading.
                alpha.ifPresent(layer ->
                        new LosslessCoder(workers, layout.colourChannels()).decode(layer, layout, wanted, picture));
                Optional<Fractions> fractions = detail.map(_ -> Fractions.beside(picture.layout()));
                new TiledCoder(model.loaded(), workers)
                        .decode(
                                latents.grid(),
                                latents.conditions(),
                                latents.streams(),
                                wanted,
                                new PictureSink(picture, wanted, mapping, fractions));
                detail.ifPresent(found -> found.apply(layout, wanted, picture, fractions.orElseThrow(), workers));
                correction.ifPresent(found -> found.apply(layout, wanted, picture, workers));
            }
        }
        return picture;
    }

    private static void requireSuits(Content.Latents latents, ModelFile model) throws JlicException {
        if (model.variableRate() == (latents.quality() == Content.Learned.FIXED_RATE)
                || (latents.tune() == Tune.LOOK && !model.hasTunes())) {
            throw new JlicException(Reason.CORRUPT, "the file is damaged: its quality or tune does not suit its model");
        }
    }
}
