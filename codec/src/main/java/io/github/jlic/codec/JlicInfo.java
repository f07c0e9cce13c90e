package io.github.jlic.codec;

import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.format.PixelLimit;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.PictureLayout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * What a file says about itself. Reading it checks the whole file's checksum, but decodes no pixels and loads no engine.
 *
 * @param bytes the size of the file
 * @param modelId the id of the model that decoding needs; none if it needs no model
 * @param quality 100 if the file is lossless; none if its model has a fixed rate
 * @param tune what its model aimed for; none if it needs no model
 * @param corrected whether some areas needed a residual on top of the model
 */
public record JlicInfo(
        int version,
        PictureLayout layout,
        Metadata metadata,
        long bytes,
        OptionalInt modelId,
        OptionalDouble quality,
        Optional<Tune> tune,
        boolean corrected) {
    /** How many bytes {@link #isJlic} needs. */
    public static final int SIGNATURE_BYTES = JlicFile.SIGNATURE_BYTES;

    /** Whether these are the first bytes of a .jlic file, of whatever version. */
    public static boolean isJlic(byte[] start) {
        return JlicFile.hasMagic(start);
    }

    /** Describes a whole file. */
    public static JlicInfo read(byte[] file) throws JlicException {
        JlicFile parsed = JlicFile.parse(file);
        Optional<Content.Learned> learned =
                parsed.content() instanceof Content.Learned content ? Optional.of(content) : Optional.empty();
        return new JlicInfo(
                parsed.version(),
                parsed.layout(),
                PixelLimit.WIDEST.unpack(parsed.metadata()),
                file.length,
                learned.stream()
                        .mapToInt(content -> content.latents().modelId())
                        .findFirst(),
                quality(parsed.content()),
                learned.map(content -> content.latents().tune()),
                learned.flatMap(Content.Learned::correction).isPresent());
    }

    /** Describes the rest of a stream, which is left open. */
    public static JlicInfo read(InputStream in) throws IOException {
        return read(JlicFile.readAll(in));
    }

    /** Describes a file. */
    public static JlicInfo read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in);
        }
    }

    /** The width in pixels. */
    public int width() {
        return layout.width();
    }

    /** The height in pixels. */
    public int height() {
        return layout.height();
    }

    /** Whether every sample comes back as it was. */
    public boolean lossless() {
        return quality.equals(OptionalDouble.of(100));
    }

    /** The bits of the whole file per pixel. */
    public double bitsPerPixel() {
        return bytes * 8.0 / layout.pixels();
    }

    private static OptionalDouble quality(Content content) {
        return switch (content) {
            case Content.Lossless _ -> OptionalDouble.of(100);
            case Content.Reduced(int quality, var _) -> OptionalDouble.of(quality / 100.0);
            case Content.Learned learned when learned.quality() == Content.Learned.FIXED_RATE -> OptionalDouble.empty();
            case Content.Learned learned -> OptionalDouble.of(Math.min(learned.quality(), Content.MAX_QUALITY) / 100.0);
        };
    }
}
