package io.github.jlic.codec.image;

import io.github.jlic.codec.image.ImageException.Reason;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The kinds of image file that can be read, told apart by their first bytes. */
enum ImageKind {
    PNG("PNG"),
    JPEG("JPEG"),
    TIFF("TIFF"),
    WEBP("WebP"),
    GIF("GIF"),
    BMP("BMP"),
    PNM("PNM");

    private static final int SIGNATURE_BYTES = 1024;

    private static final int MAX_PARTS = Findings.MAX_BYTES / 64;

    /** Signatures, as patterns, of the files that people may take for readable images, and what to call them. */
    private static final String[][] OTHERS = {
        {"....ftyp.{0,40}avi[fs]", "an AVIF image"},
        {"....ftyp(he[iv][cxms]|m[is]f1)", "a HEIC image"},
        {"....ftypcrx |II\\*\0....CR|IIR[OS]|IIU\0|FUJIFILMCCD-RAW", "a camera raw file"},
        {"....ftyp", "an MP4 or QuickTime video"},
        {"\\xFF\\x0A|\0\0\0\\x0CJXL ", "a JPEG XL image"},
        {"\\xFF\\x4F\\xFF\\x51|\0\0\0\\x0CjP  ", "a JPEG 2000 image"},
        {"II\\xBC", "a JPEG XR image"},
        {"8BPS", "a Photoshop document"},
        {"gimp xcf", "a GIMP document"},
        {"%PDF", "a PDF document"},
        {"%!PS|\\xC5\\xD0\\xD3\\xC6", "a PostScript document"},
        {"v/1\\x01", "an OpenEXR image"},
        {"#\\?(RADIANCE|RGBE)", "a Radiance HDR image"},
        {"P[Ff]\\s", "a PFM image"},
        {"qoif", "a QOI image"},
        {"DDS ", "a DDS texture"},
        {"\0\0[\\x01\\x02]\0.\0|icns", "an icon file"},
        {"\\x8AMNG", "an MNG animation"},
        {"PK\\x03\\x04", "a ZIP archive"},
        {"\\x1F\\x8B", "a gzip archive"},
        {"version https://git-lfs", "a Git LFS pointer"},
        {"(?i)[^<]{0,8}<(!doctype html|html)", "an HTML page"},
        {"[^<]{0,8}(<.*)?<svg", "an SVG drawing"},
    };

    private final String label;

    ImageKind(String label) {
        this.label = label;
    }

    static ImageKind of(Source source) throws IOException {
        String start = source.text(0, SIGNATURE_BYTES);
        if (start.startsWith("\u0089PNG")) {
            return PNG;
        } else if (start.startsWith("\u00FF\u00D8\u00FF")) {
            return JPEG;
        } else if (start.startsWith("RIFF") && start.startsWith("WEBP", 8)) {
            return WEBP;
        } else if (start.startsWith("GIF87a") || start.startsWith("GIF89a")) {
            return GIF;
        } else if (matches("(II[*+]\0|MM\0[*+])(?!....CR)", start)) {
            return TIFF;
        } else if (matches("BM.{13}\0\0\0", start)) {
            return BMP;
        } else if (matches("P[1-7][\\s#]", start)) {
            return PNM;
        } else if (start.isEmpty()) {
            throw new ImageException(Reason.CORRUPT, "the file is empty");
        }
        for (String[] other : OTHERS) {
            if (matches(other[0], start)) {
                throw unsupported(other[1]);
            }
        }
        throw new ImageException(Reason.UNSUPPORTED, "not a PNG, JPEG, TIFF, WebP, GIF, BMP or PNM image");
    }

    static ImageException unsupported(String what) {
        return new ImageException(
                Reason.UNSUPPORTED, "this is " + what + ", which jlic cannot read; convert it to PNG first");
    }

    ImageFile open(Source source) throws IOException {
        return switch (this) {
            case PNG -> new PngFile(source);
            case JPEG -> new JpegFile(source);
            case TIFF -> new TiffFile(source);
            case WEBP -> new WebpFile(source);
            case GIF -> new GifFile(source);
            case BMP -> BmpFile.open(source);
            case PNM -> new PnmFile(source);
        };
    }

    /** Refuses a size that is not one, is too large, or is more than the file's bytes could code. */
    void requireFits(int width, int height, int bytesPerPixel, long codablePixels) throws ImageException {
        if (width < 1 || height < 1) {
            throw damaged("its size is " + width + "x" + height);
        }
        PictureLayout.requireFits(width, height, bytesPerPixel);
        if ((long) width * height > codablePixels) {
            throw damaged("its bytes cannot hold " + width + "x" + height + " pixels");
        }
    }

    /** Bounds the memory that the list of a file's chunks, frames or the like takes. */
    void requireFew(int parts) throws ImageException {
        if (parts > MAX_PARTS) {
            throw new ImageException(Reason.TOO_LARGE, "the " + label + " file has more than " + MAX_PARTS + " parts");
        }
    }

    ImageException damaged(String how) {
        return damaged(how, null);
    }

    ImageException damaged(String how, @Nullable Throwable cause) {
        return new ImageException(Reason.CORRUPT, "the " + label + " file is damaged: " + how, cause);
    }

    private static boolean matches(String pattern, String start) {
        return Pattern.compile(pattern, Pattern.DOTALL).matcher(start).lookingAt();
    }

    @Override
    public String toString() {
        return label;
    }
}
