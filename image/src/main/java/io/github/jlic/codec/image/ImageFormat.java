package io.github.jlic.codec.image;

import io.github.jlic.codec.image.ImageException.Reason;
import io.github.jlic.codec.image.Metadata.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The formats that pictures can be written in. Only PNG and TIFF hold the samples of every picture. */
public enum ImageFormat {
    /** Lossless, with all metadata except GeoTIFF tags. */
    PNG,
    /** Quality 95 without chroma subsampling; 8 bits, no alpha. */
    JPEG,
    /** Uncompressed. */
    TIFF,
    /** 8-bit sRGB without alpha. Of the metadata it holds the resolution. */
    BMP,
    /** PGM for a grey picture, and PPM for others; sRGB without alpha. Of the metadata it holds comments. */
    PNM,
    /** As {@link #PNM}, always with three channels. */
    PPM,
    /** As {@link #PNM}, for grey pictures only. */
    PGM,
    /** As {@link #PNM}, with alpha. */
    PAM;

    /** The format that the extension of a file names; PNG if it has none. */
    public static ImageFormat of(Path file) throws ImageException {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return dot < 0 ? PNG : named(name.substring(dot + 1));
    }

    /** The format with this extension, given without a dot and in any case. */
    public static ImageFormat named(String extension) throws ImageException {
        return switch (extension.toLowerCase(Locale.ROOT)) {
            case "png" -> PNG;
            case "jpg", "jpeg" -> JPEG;
            case "tif", "tiff" -> TIFF;
            case "bmp" -> BMP;
            case "pnm" -> PNM;
            case "ppm" -> PPM;
            case "pgm" -> PGM;
            case "pam" -> PAM;
            default ->
                throw new ImageException(
                        Reason.UNSUPPORTED,
                        "jlic cannot write ." + extension + " files; use png, jpg, tif, bmp, ppm, pgm, pnm or pam");
        };
    }

    /** The usual extension, without a dot. */
    public String extension() {
        return this == JPEG ? "jpg" : this == TIFF ? "tif" : name().toLowerCase(Locale.ROOT);
    }

    /**
     * What this format cannot keep of a picture, a sentence each.
     *
     * @throws ImageException if the picture would look different: alpha or colour would go
     */
    public List<String> losses(Picture picture) throws ImageException {
        PictureLayout layout = picture.layout();
        Metadata metadata = picture.metadata();
        if (!holdsAlpha() && !picture.isOpaque()) {
            throw cannotHold("transparency");
        } else if (this == PGM && !layout.grey()) {
            throw cannotHold("colour");
        } else if (this == JPEG && Math.max(layout.width(), layout.height()) > JpegWriter.MAX_SIDE) {
            throw cannotHold("more than " + JpegWriter.MAX_SIDE + " pixels a side");
        } else if (this != PNG && !Profiles.canDescribe(metadata)) {
            throw cannotHold("the colour space of a cICP chunk");
        }
        List<String> losses = new ArrayList<>();
        if (layout.depth() > maxDepth()) {
            losses.add(this + " holds 8 bits a sample, so the 16 were rounded");
        }
        if (!holdsProfile() && Profiles.of(picture).isPresent()) {
            losses.add(this + " holds no colour profile, so the colours were converted to sRGB");
        }
        for (Kind kind : metadata.kinds()) {
            if (!holds(kind, metadata)) {
                boolean plural = kind == Kind.COMMENTS || kind == Kind.GEOTIFF || kind == Kind.HDR;
                losses.add(
                        this + " holds no " + kind.label() + ", so " + (plural ? "they were" : "it was") + " left out");
            } else if (this == JPEG && (kind == Kind.EXIF || kind == Kind.XMP) && !JpegWriter.fits(metadata, kind)) {
                losses.add("JPEG holds 64 kB of " + kind + " at most, so it was left out");
            }
        }
        return losses;
    }

    /** Writes a picture on this thread. The stream stays open. */
    public void write(Picture picture, OutputStream out) throws IOException {
        write(picture, out, 1);
    }

    /** Writes a picture with up to so many threads, or refuses it as {@link #losses} does. The stream stays open. */
    public void write(Picture picture, OutputStream out, int threads) throws IOException {
        Picture fitted = fit(picture);
        switch (this) {
            case PNG -> PngWriter.write(fitted, out, threads);
            case JPEG -> JpegWriter.write(fitted, out);
            case TIFF -> TiffWriter.write(fitted, out);
            case BMP -> PlainWriters.writeBmp(fitted, out);
            case PNM, PPM, PGM -> PlainWriters.writePnm(fitted, out);
            case PAM -> PlainWriters.writePam(fitted, out);
        }
    }

    private Picture fit(Picture picture) throws ImageException {
        losses(picture);
        PictureLayout layout = picture.layout();
        Picture coloured = holdsProfile() ? picture : picture.toSrgb();
        return coloured.withLayout(new PictureLayout(
                layout.width(),
                layout.height(),
                layout.grey() && this != PPM,
                layout.alpha() && holdsAlpha(),
                Math.min(layout.depth(), maxDepth())));
    }

    private boolean holdsAlpha() {
        return this == PNG || this == TIFF || this == PAM;
    }

    private boolean holds(Kind kind, Metadata metadata) {
        return switch (kind) {
            // The colours are kept one way or another.
            case ICC, PNG_COLOUR -> true;
            case EXIF, XMP, IPTC -> holdsProfile();
            case COMMENTS -> this != TIFF && this != BMP;
            case PNG_TEXT, HDR -> this == PNG;
            case GEOTIFF -> this == TIFF;
            case RESOLUTION ->
                switch (this) {
                    case PNG -> PngWriter.resolution(metadata).isPresent();
                    case JPEG -> JpegWriter.resolution(metadata).isPresent();
                    case BMP -> PlainWriters.bmpResolution(metadata).isPresent();
                    case TIFF -> true;
                    case PNM, PPM, PGM, PAM -> false;
                };
        };
    }

    private boolean holdsProfile() {
        return this == PNG || this == TIFF || this == JPEG;
    }

    private int maxDepth() {
        return this == JPEG || this == BMP ? 8 : 16;
    }

    private ImageException cannotHold(String what) {
        return new ImageException(Reason.CANNOT_HOLD, this + " cannot hold " + what + "; write a PNG file instead");
    }
}
