package io.github.jlic.codec.compressai;

import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.compatible.CompatibleCoder;
import io.github.jlic.models.tensor.Extent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Codes pictures in CompressAI's format, which holds 8-bit sRGB and nothing else. Thread-safe.
 *
 * <p>The format rests on float arithmetic, so a file may fail to decode on another machine. That is noticed and
 * refused. Use {@code .jlic} for anything that must last.
 */
public final class CompressAiCodec implements AutoCloseable {
    private final ModelFile model;
    private final CompatibleCoder coder;

    private CompressAiCodec(ModelFile model, CompatibleCoder coder) {
        this.model = model;
        this.coder = coder;
    }

    /** Loads the engine and a model of one of the seven architectures that the format has numbers for. */
    public static CompressAiCodec open(ModelFile model, int threads) throws ModelException {
        if (!CompressAiFile.ARCHITECTURES.contains(model.architecture().name())) {
            throw new ModelException("CompressAI's format has no number for "
                    + model.architecture().name() + ", the architecture of model " + model.name() + "; it takes "
                    + String.join(", ", CompressAiFile.ARCHITECTURES));
        }
        return new CompressAiCodec(model, CompatibleCoder.load(model, threads));
    }

    /** What {@link #encode} cannot keep of a picture, a sentence each. */
    public static List<String> losses(Picture picture) {
        List<String> losses = new ArrayList<>();
        if (picture.layout().depth() > Byte.SIZE) {
            losses.add("CompressAI's format decodes to 8 bits a sample, not 16");
        }
        if (picture.metadata().describesColour()) {
            losses.add("CompressAI's format holds no colour profile, so the colours were converted to sRGB");
        }
        picture.metadata()
                .without(Metadata.Kind.ICC)
                .without(Metadata.Kind.PNG_COLOUR)
                .kinds()
                .forEach(kind -> losses.add("CompressAI's format holds no " + kind.label() + ", so it was left out"));
        return losses;
    }

    /** Encodes an opaque picture. */
    public CompressAiFile encode(Picture picture, Label label) throws IOException {
        int width = picture.width();
        int height = picture.height();
        requireFits(width, height);
        if (!picture.isOpaque()) {
            throw new CompressAiException("CompressAI's format cannot hold transparency; write a .jlic file instead");
        }
        Picture srgb = picture.metadata().describesColour() ? picture.toSrgb() : picture;
        List<byte[]> streams = coder.encode(width, height, r -> srgb.readRgb(r.x(), r.y(), r.width(), r.height()));
        Extent shape = coder.shape(width, height);
        int number = CompressAiFile.ARCHITECTURES.indexOf(model.architecture().name());
        return new CompressAiFile(number, label, width, height, shape.width(), shape.height(), streams);
    }

    /** Decodes a file. Samples are rounded, as in CompressAI's evaluation; its {@code codec.py} truncates them. */
    public Picture decode(CompressAiFile file) throws IOException {
        if (!file.canBeOf(model.architecture().name())) {
            throw new CompressAiException(
                    "it was written with " + CompressAiFile.ARCHITECTURES.get(file.model()) + ", but model "
                            + model.name() + " is a " + model.architecture().name());
        }
        requireFits(file.width(), file.height());
        Extent shape = coder.shape(file.width(), file.height());
        if (shape.width() != file.codedWidth() || shape.height() != file.codedHeight()) {
            throw new CompressAiException("the CompressAI file is damaged: the sizes in its header disagree");
        }
        PictureLayout layout = PictureLayout.rgb(file.width(), file.height());
        layout.requireFits();
        Picture picture = Picture.blank(layout);
        try {
            coder.decode(file.width(), file.height(), file.streams(), (region, rgb) -> {
                int[] samples = new int[rgb.length];
                Arrays.setAll(samples, i -> Math.clamp(Math.round(rgb[i]), 0, layout.maxSample()));
                picture.write(region.x(), region.y(), region.width(), region.height(), samples);
            });
        } catch (CorruptStreamException e) {
            throw new CompressAiException(
                    "decoding went astray: the file is damaged, was not written with model " + model.name()
                            + ", or comes from a machine or program whose floats round differently",
                    e);
        }
        return picture;
    }

    private static void requireFits(int width, int height) throws CompressAiException {
        if (!CompatibleCoder.fits(width, height)) {
            throw new CompressAiException("a picture of " + Integer.toUnsignedString(width) + "x"
                    + Integer.toUnsignedString(height) + " is empty or past the limit of "
                    + CompatibleCoder.MAX_PIXELS / 1_000_000 + " megapixels for CompressAI's format");
        }
    }

    @Override
    public void close() {
        coder.close();
    }
}
