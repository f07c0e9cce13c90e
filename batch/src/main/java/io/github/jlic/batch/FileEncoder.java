package io.github.jlic.batch;

import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Makes a .jlic file of each picture. Thread-safe. */
public record FileEncoder(Jlic jlic, EncodeOptions options) {
    /** Whether a file is an image, by its name or by its content. */
    public static boolean takes(InputFile file) throws IOException {
        return !FileNames.isSidecar(file.name())
                && (FileNames.isImage(file.name()) || Pictures.recognises(file.start()));
    }

    /** The same with a listener for the share of a picture that is done. */
    public FileEncoder withProgress(DoubleConsumer progress) {
        return new FileEncoder(jlic, options.withProgress(progress));
    }

    /** Encodes one picture. */
    public Converted encode(Picture picture) throws IOException {
        return Converted.coded(picture, jlic.encode(picture, options), List.of());
    }
}
