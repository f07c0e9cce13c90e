package io.github.jlic.batch;

import io.github.jlic.codec.image.AtomicFile;
import io.github.jlic.codec.image.ImageException;
import io.github.jlic.codec.image.ImageFormat;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import java.util.List;
import java.util.stream.Stream;

/**
 * An output that has yet to be written.
 *
 * @param notes what the input held that the output does not, a line each
 */
public record Converted(AtomicFile.Content content, PictureLayout layout, List<String> notes) {
    /** The coded file of a picture, in a format that has these losses. */
    public static Converted coded(Picture picture, byte[] file, List<String> losses) {
        return new Converted(out -> out.write(file), picture.layout(), notes(picture, losses));
    }

    /** A picture as an image file. */
    public static Converted image(Picture picture, ImageFormat format, int threads) throws ImageException {
        return new Converted(
                out -> format.write(picture, out, threads), picture.layout(), notes(picture, format.losses(picture)));
    }

    private static List<String> notes(Picture picture, List<String> losses) {
        return Stream.concat(picture.notes().stream(), losses.stream()).toList();
    }
}
