package io.github.jlic.codec.image;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.util.Arrays;

/** What the samples of a TIFF page mean. */
final class TiffPage {
    static final int BLACK_IS_ZERO = 1;
    static final int RGB = 2;
    static final int STRAIGHT_ALPHA = 2;

    private static final int WHITE_IS_ZERO = 0;
    private static final int PALETTE = 3;
    private static final int INKS = 5;
    private static final int Y_CB_CR = 6;
    private static final int CIE_LAB = 8;
    private static final int ICC_LAB = 9;
    private static final int PREMULTIPLIED_ALPHA = 1;

    private final TiffDirectory tags;
    private final TiffStorage storage;
    private final int photometric;

    TiffPage(Source source, TiffDirectory tags) throws IOException {
        this.tags = tags;
        storage = new TiffStorage(source, tags);
        int usual = storage.bands() >= 3 ? RGB : storage.isFax() ? WHITE_IS_ZERO : BLACK_IS_ZERO;
        photometric = (int) tags.number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, usual);
    }

    long pixels() {
        return storage.pixels();
    }

    Picture read(Findings findings) throws IOException {
        requireUnsigned();
        requireKnownBands();
        storage.requireReadable();
        boolean leftToLibrary = photometric == PALETTE || photometric == Y_CB_CR || storage.needsLibrary();
        BufferedImage image = leftToLibrary && !storage.isJpeg() ? storage.image() : interpret(findings);
        return FromImage.convert(image, findings.metadata());
    }

    private BufferedImage interpret(Findings findings) throws IOException {
        if (photometric == PALETTE) {
            throw ImageKind.TIFF.damaged("it has a palette and JPEG compression");
        }
        WritableRaster raster = storage.raster(photometric == Y_CB_CR);
        int depth = storage.depth();
        int max = (1 << depth) - 1;
        if (photometric == WHITE_IS_ZERO) {
            Rasters.flip(raster, 0, max);
        } else if (photometric == CIE_LAB) {
            // From signed to an offset.
            Rasters.flip(raster, 1, 1 << (depth - 1));
            Rasters.flip(raster, 2, 1 << (depth - 1));
        }
        ColorSpace space = switch (photometric) {
            case INKS -> FormulaSpace.cmyk(findings);
            case CIE_LAB -> FormulaSpace.lab(depth, 1, findings);
            case ICC_LAB -> FormulaSpace.lab(depth, depth == 16 ? (float) 0xFF00 / max : 1, findings);
            default -> Profiles.standard(colours() == 1);
        };
        boolean premultiplied =
                storage.bands() > colours() && tags.number(TIFF.TAG_EXTRA_SAMPLES, 0) == PREMULTIPLIED_ALPHA;
        return Rasters.image(raster, space, depth, premultiplied);
    }

    private int colours() throws ImageException {
        return switch (photometric) {
            case WHITE_IS_ZERO, BLACK_IS_ZERO, PALETTE -> 1;
            case RGB, Y_CB_CR, CIE_LAB, ICC_LAB -> 3;
            case INKS -> 4;
            case 32_803, 34_892 -> throw ImageKind.unsupported("a camera raw file");
            case 32_844, 32_845 -> throw unsupported("LogLuv colours");
            default -> throw unsupported("colours of photometric type " + photometric);
        };
    }

    private void requireUnsigned() throws ImageException {
        for (long format : tags.numbers(TIFF.TAG_SAMPLE_FORMAT)) {
            if (format != 1 && format != 4) {
                String kind = format == 2 ? "signed" : format == 3 ? "floating-point" : "complex";
                throw unsupported(kind + " samples (" + storage.depth() + "-bit)");
            }
        }
        long[] depths = tags.numbers(TIFF.TAG_BITS_PER_SAMPLE);
        if (Arrays.stream(depths).limit(storage.bands()).distinct().count() > 1) {
            throw unsupported("bands of different depths");
        } else if (storage.depth() > 16) {
            throw unsupported(storage.depth() + "-bit samples");
        }
    }

    /** A band that is neither colour nor alpha, such as infrared or a spot colour, has no place in a picture. */
    private void requireKnownBands() throws ImageException {
        int extra = storage.bands() - colours();
        // Some writers do not say what the fourth band of RGB is.
        long meaning = tags.number(TIFF.TAG_EXTRA_SAMPLES, photometric == RGB ? STRAIGHT_ALPHA : 0);
        int alpha = meaning == PREMULTIPLIED_ALPHA || meaning == STRAIGHT_ALPHA ? 1 : 0;
        if (photometric == INKS && (extra < 0 || tags.number(TIFF.TAG_INK_SET, 1) != 1)) {
            throw unsupported("other inks than CMYK");
        } else if (extra < 0) {
            throw unsupported("only " + storage.bands() + " of the " + colours() + " bands of its colour space");
        } else if (extra > alpha) {
            throw unsupported(storage.bands() + " bands, " + (extra - alpha) + " of them neither colour nor alpha");
        }
    }

    static ImageException unsupported(String what) {
        return ImageKind.unsupported("a TIFF image with " + what);
    }
}
