package io.github.jlic.codec.image;

import io.github.jlic.codec.image.ImageException.Reason;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.stream.ImageInputStream;

/** An ImageIO reader held to stricter rules: sizes are checked first, and a warning of lost pixels is an error. */
final class Decoder implements AutoCloseable {
    /** For formats that can describe any area of one colour in a few bytes. */
    static final long ANY_DENSITY = PictureLayout.MAX_PIXELS;

    /** How readers say that they made pixels up. Their other warnings are about oddities that do no harm. */
    private static final List<String> SIGNS_OF_LOSS = List.of(
            "truncated",
            "premature end",
            "bad huffman",
            "bad arithmetic",
            "instead of rst",
            "inconsistent progression",
            "out-of-sequence",
            "nothing to decode",
            "unknown webp alpha");

    /**
     * TwelveMonkeys refuses TIFF and WebP files that shrink more than 512 times, as blank pages and flat graphics do.
     * Told this length, it leaves the judgement to us.
     */
    private static final long LENGTH_PAST_SUSPICION = 8 << 20;

    private final ImageKind kind;
    private final long length;
    private final ImageReader reader;
    private final ImageInputStream stream;
    private final List<String> losses = new ArrayList<>();

    Decoder(ImageKind kind, Source source) throws IOException {
        this.kind = kind;
        length = source.length();
        boolean suspicious = kind == ImageKind.TIFF || kind == ImageKind.WEBP;
        stream = source.stream(suspicious ? Math.max(length, LENGTH_PAST_SUSPICION) : length);
        reader = readerFor(kind);
        reader.setInput(stream, false, true);
        reader.addIIOReadWarningListener((origin, warning) -> {
            if (SIGNS_OF_LOSS.stream().anyMatch(warning.toLowerCase(Locale.ROOT)::contains)) {
                losses.add(warning);
            }
        });
    }

    /** Picks by maker, so that the result does not depend on what other plug-ins an application has. */
    private static ImageReader readerFor(ImageKind kind) throws ImageException {
        String maker = switch (kind) {
            case PNG, GIF, BMP -> "com.sun.imageio.";
            case JPEG, TIFF, WEBP, PNM -> "com.twelvemonkeys.";
        };

        for (Iterator<ImageReader> readers = ImageIO.getImageReadersByFormatName(kind.name()); readers.hasNext(); ) {
            ImageReader reader = readers.next();
            if (reader.getClass().getName().startsWith(maker)) {
                return reader;
            }
            reader.dispose();
        }
        throw new ImageException(
                Reason.UNSUPPORTED,
                "the ImageIO plug-in for " + kind + " is not registered; call ImageIO.scanForPlugins()");
    }

    ImageReader reader() {
        return reader;
    }

    long position() throws IOException {
        return stream.getStreamPosition();
    }

    long pixels(int index) throws IOException {
        return (long) reader.getWidth(index) * reader.getHeight(index);
    }

    /**
     * Decodes an image in the form that the file stores.
     *
     * @param maxPixelsPerByte the best that the file's compression can do
     */
    BufferedImage read(int index, long maxPixelsPerByte) throws IOException {
        int width = reader.getWidth(index);
        int height = reader.getHeight(index);
        if (width < 1 || height < 1) {
            throw kind.damaged("its size is " + width + "x" + height);
        }
        ImageTypeSpecifier stored = reader.getRawImageType(index);
        ColorModel model = stored.getColorModel();
        int depth = FromImage.depth(model);
        if (depth > 16) {
            throw ImageKind.unsupported("a " + kind + " image with " + depth + "-bit samples");
        }
        PictureLayout.requireFits(width, height, model.getNumComponents() * (depth > 8 ? 2 : 1));
        if (pixels(index) / maxPixelsPerByte > length) {
            throw kind.damaged(length + " bytes cannot hold " + width + "x" + height + " pixels");
        }
        ImageReadParam param = reader.getDefaultReadParam();
        // Left to choose, this reader may convert to another type.
        if (kind == ImageKind.TIFF) {
            param.setDestination(stored.createBufferedImage(width, height));
        }
        BufferedImage image = reader.read(index, param);
        if (!losses.isEmpty()) {
            throw losses.get(0).startsWith("Truncated") ? new EOFException() : kind.damaged(losses.get(0));
        }
        return image;
    }

    @Override
    public void close() {
        reader.dispose();
    }
}
