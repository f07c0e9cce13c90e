package io.github.jlic.codec.image;

import com.twelvemonkeys.imageio.util.ProgressListenerBase;
import io.github.jlic.codec.image.ImageException.Reason;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;

/**
 * An ImageIO reader for a file of one image, held to stricter rules: sizes are checked first, and a warning of lost
 * pixels is an error.
 */
final class Decoder implements AutoCloseable {
    /** For formats that can describe any area of one colour in a few bytes. */
    static final long ANY_DENSITY = PictureLayout.MAX_PIXELS;

    /** How libjpeg says that it made pixels up. The JDK passes on its words, but not its codes. */
    private static final List<String> LIBJPEG_LOSSES = List.of(
            "truncated",
            "premature end",
            "bad huffman",
            "bad arithmetic",
            "instead of rst",
            "inconsistent progression");

    /**
     * TwelveMonkeys refuses TIFF and WebP files that shrink more than 512 times, as blank pages and flat graphics do.
     * Told of this many more bytes, it leaves the judgement to us.
     */
    private static final long LENGTH_PAST_SUSPICION = 8 << 20;

    enum Maker {
        JDK("com.sun.imageio."),
        TWELVE_MONKEYS("com.twelvemonkeys.");

        private final String prefix;

        Maker(String prefix) {
            this.prefix = prefix;
        }
    }

    /** The reader gave an image, but made some of it up. */
    static final class LostPixels extends IOException {
        private static final long serialVersionUID = 1;

        LostPixels(String how) {
            super(how);
        }
    }

    private final ImageKind kind;
    private final long length;
    private final ImageReader reader;
    private final List<String> losses = new ArrayList<>();
    private float percentDone;

    Decoder(ImageKind kind, Maker maker, Source source) throws IOException {
        this.kind = kind;
        length = source.length();
        boolean suspicious = kind == ImageKind.TIFF || kind == ImageKind.WEBP;
        reader = readerFor(kind, maker);
        long reported = suspicious ? length + LENGTH_PAST_SUSPICION : length;
        reader.setInput(source.stream(reported, kind == ImageKind.WEBP), false, true);
        reader.addIIOReadWarningListener((_, warning) -> {
            if (kind == ImageKind.GIF || LIBJPEG_LOSSES.stream().anyMatch(warning.toLowerCase(Locale.ROOT)::contains)) {
                losses.add(warning);
            }
        });
        reader.addIIOReadProgressListener(new ProgressListenerBase() {
            @Override
            public void imageProgress(ImageReader origin, float percent) {
                percentDone = percent;
            }
        });
    }

    /** Picks by maker, so that the result does not depend on what other plug-ins an application has. */
    private static ImageReader readerFor(ImageKind kind, Maker maker) throws ImageException {
        for (Iterator<ImageReader> readers = ImageIO.getImageReadersByFormatName(kind.name()); readers.hasNext(); ) {
            ImageReader reader = readers.next();
            if (reader.getClass().getName().startsWith(maker.prefix)) {
                return reader;
            }
            reader.dispose();
        }
        throw new ImageException(
                Reason.UNSUPPORTED,
                "the ImageIO plug-in for " + kind + " is not registered; call ImageIO.scanForPlugins()");
    }

    /**
     * Decodes the image in the form that the file stores.
     *
     * @param maxPixelsPerByte the best that the file's compression can do
     */
    BufferedImage read(long maxPixelsPerByte) throws IOException {
        ColorModel model = reader.getRawImageType(0).getColorModel();
        requireFits(model.getNumComponents() * (FromImage.depth(model) > 8 ? 2 : 1), maxPixelsPerByte);
        return readChecked();
    }

    /** The same for an image whose size the caller has checked. */
    BufferedImage readChecked() throws IOException {
        ImageReadParam param = reader.getDefaultReadParam();
        // Left to choose, this reader may convert to another type.
        if (kind == ImageKind.TIFF) {
            ImageTypeSpecifier stored = reader.getRawImageType(0);
            param.setDestination(stored.createBufferedImage(reader.getWidth(0), reader.getHeight(0)));
        }
        return whole(reader.read(0, param));
    }

    /** The same for samples whose colours are left as they are. */
    Raster readRaster(int bytesPerPixel, long maxPixelsPerByte) throws IOException {
        requireFits(bytesPerPixel, maxPixelsPerByte);
        return whole(reader.readRaster(0, null));
    }

    private void requireFits(int bytesPerPixel, long maxPixelsPerByte) throws IOException {
        kind.requireFits(reader.getWidth(0), reader.getHeight(0), bytesPerPixel, length * maxPixelsPerByte);
    }

    private <T> T whole(T decoded) throws LostPixels {
        if (!losses.isEmpty()) {
            throw new LostPixels(losses.getFirst());
        } else if (kind == ImageKind.GIF && percentDone < 100) {
            throw new LostPixels("its data ends before the last row");
        }
        return decoded;
    }

    @Override
    public void close() {
        reader.dispose();
    }
}
