package io.github.jlic.batch;

import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.image.ImageFormat;
import io.github.jlic.codec.image.Picture;
import java.awt.Rectangle;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Makes an image file of each .jlic file. Thread-safe.
 *
 * @param region the part to decode, or null for all
 * @param threads how many may write one image
 */
public record FileDecoder(Jlic jlic, @Nullable Rectangle region, int threads) {
    /** Whether a file has the name of a .jlic file. */
    public static boolean takes(InputFile file) {
        return !FileNames.isSidecar(file.name())
                && FileNames.extension(file.name()).equals(FileNames.JLIC);
    }

    /** Decodes one file. */
    public Converted decode(byte[] file, ImageFormat format) throws IOException {
        Picture picture = region == null ? jlic.decodePicture(file) : jlic.decodePicture(file, region);
        return Converted.image(picture, format, threads);
    }
}
