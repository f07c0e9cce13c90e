package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** What must hold for any bytes at all. {@link MutationTest} checks it, and a fuzzer can. */
final class Oracles {
    private static final Pattern METADATA_CODE = Pattern.compile(
            ".*\\.(\\w*Metadata|Finishing|Findings|Exif|Xmp|Iptc|Trailer|Resolution|Profiles|Png(Text|Colour)|Tiff(Parser|Directory))\\b.*");

    private Oracles() {}

    /** A file is read, or refused in one line, and never because the code for metadata tripped. */
    static boolean readsOrRefuses(byte[] file) throws IOException {
        try {
            useMetadata(Pictures.read(withPngChecksums(file), OptionalInt.of(0), 1 << 16)
                    .metadata());
            return true;
        } catch (ImageException refusal) {
            boolean tripped = refusal.getCause() instanceof RuntimeException cause
                    && Arrays.stream(cause.getStackTrace())
                            .anyMatch(frame ->
                                    METADATA_CODE.matcher(frame.getClassName()).matches());
            if (tripped || refusal.getMessage().lines().count() != 1) {
                throw new AssertionError(refusal);
            }
            return false;
        }
    }

    /** A .jlic file can hold any bytes in a block. */
    static void survivesBlock(Kind kind, byte[] block) throws IOException {
        useMetadata(Metadata.NONE.with(kind, block));
    }

    private static void useMetadata(Metadata metadata) throws IOException {
        Picture picture = Picture.blank(PictureLayout.rgb(2, 2)).withMetadata(metadata);
        picture.crop(1, 1, 1, 1).toImage();
        for (ImageFormat format : List.of(ImageFormat.PNG, ImageFormat.JPEG, ImageFormat.TIFF, ImageFormat.BMP)) {
            try {
                format.write(picture, OutputStream.nullOutputStream());
            } catch (ImageException refusal) {
                if (refusal.reason() != ImageException.Reason.CANNOT_HOLD) {
                    throw refusal;
                }
            }
        }
    }

    /** So that damage gets past the checksums. */
    private static byte[] withPngChecksums(byte[] file) {
        ByteBuffer png = ByteBuffer.wrap(file.clone());
        for (int at = 8; at + 12 <= file.length && file[1] == 'P'; ) {
            int length = png.getInt(at);
            if (length < 0 || length > file.length - at - 12) {
                break;
            }
            CRC32 checksum = new CRC32();
            checksum.update(file, at + 4, length + 4);
            png.putInt(at + 8 + length, (int) checksum.getValue());
            at += length + 12;
        }
        return png.array();
    }
}
