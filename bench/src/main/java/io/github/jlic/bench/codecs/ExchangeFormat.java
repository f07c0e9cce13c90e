package io.github.jlic.bench.codecs;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.image.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The files in which a program takes a picture and gives it back. */
enum ExchangeFormat {
    PNG,
    PPM,
    /** For video coders: see {@link Yuv}. */
    YUV;

    String extension() {
        return name().toLowerCase(Locale.ROOT);
    }

    void write(Picture picture, Path file) throws IOException {
        if (this == YUV) {
            Files.write(file, Yuv.of(picture));
        } else {
            Pictures.write(picture, file);
        }
    }

    Picture read(Path file, PictureLayout expected) throws IOException {
        return this == YUV ? Yuv.toPicture(Files.readAllBytes(file), expected) : Pictures.read(file);
    }
}
