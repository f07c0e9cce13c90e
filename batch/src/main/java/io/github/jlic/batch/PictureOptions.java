package io.github.jlic.batch;

import io.github.jlic.codec.image.ImageException;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalInt;
import picocli.CommandLine.Option;

/** What of an image file is encoded, as a picocli mixin. */
public final class PictureOptions {
    private interface Reading {
        Picture read() throws IOException;
    }

    private OptionalInt frame = OptionalInt.empty();

    @Option(
            names = "--strip",
            order = 11,
            description =
                    "Drop EXIF, XMP, IPTC, comments, text and position (GPS, GeoTIFF). The picture looks the same.")
    private boolean strip;

    @Option(
            names = "--frame",
            paramLabel = "N",
            order = 10,
            description = "The frame of an animation or the page of a document, from 0.")
    void setFrame(int frame) {
        this.frame = OptionalInt.of(frame);
    }

    /** The picture in the bytes of a file. */
    public Picture read(byte[] file, long maxPixels) throws IOException {
        return chosen(() -> Pictures.read(file, frame, maxPixels));
    }

    /** The picture in a file. */
    public Picture read(Path file, long maxPixels) throws IOException {
        return chosen(() -> Pictures.read(file, frame, maxPixels));
    }

    /** The pixels that a file's header states. */
    public long countPixels(Path file) throws IOException {
        return Pictures.countPixels(file, OptionalInt.of(frame.orElse(0)));
    }

    private Picture chosen(Reading reading) throws IOException {
        try {
            Picture picture = reading.read();
            return strip ? picture.withMetadata(picture.metadata().stripped()) : picture;
        } catch (ImageException e) {
            throw e.reason() == ImageException.Reason.FRAMES
                    ? new IOException(e.getMessage() + " with --frame N", e)
                    : e;
        }
    }

    @Override
    public String toString() {
        return (frame.isPresent() ? "frame " + frame.getAsInt() : "still images") + (strip ? ", stripped" : "");
    }
}
