package io.github.jlic.batch;

import io.github.jlic.codec.image.ImageException;
import io.github.jlic.codec.image.ImageFormat;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the value of {@code --format}. */
public final class FormatName implements ITypeConverter<ImageFormat> {
    /** The names, for a help text. */
    public static final String CHOICES = "png, jpg, tif, bmp, ppm, pgm, pnm or pam";

    @Override
    public ImageFormat convert(String name) {
        try {
            return ImageFormat.named(name);
        } catch (ImageException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }
}
