package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;

/** A BMP file. */
final class BmpFile implements ImageFile {
    private static final int FILE_HEADER_BYTES = 14;
    private static final int V5_HEADER_BYTES = 124;
    private static final int COMPRESSION = 16;
    private static final int COLOUR_SPACE = 56;
    private static final int PROFILE_OFFSET = 112;
    private static final int PROFILE_SIZE = 116;
    private static final int EMBEDDED_PROFILE = 0x4D424544;

    private final Source source;
    private final Metadata metadata;
    private final long maxPixelsPerByte;

    BmpFile(Source file) throws IOException {
        int headerBytes = file.bytes(FILE_HEADER_BYTES, 1)[0] & 0xFF;
        ByteBuffer header = file.buffer(FILE_HEADER_BYTES, headerBytes).order(ByteOrder.LITTLE_ENDIAN);
        int compression = headerBytes > COMPRESSION ? header.getInt(COMPRESSION) : 0;
        maxPixelsPerByte = compression == 0 || compression == 3 ? 8 : Decoder.ANY_DENSITY;
        if (headerBytes == V5_HEADER_BYTES && header.getInt(COLOUR_SPACE) == EMBEDDED_PROFILE) {
            long start = FILE_HEADER_BYTES + Integer.toUnsignedLong(header.getInt(PROFILE_OFFSET));
            metadata = Metadata.NONE.with(Kind.ICC, file.bytes(start, header.getInt(PROFILE_SIZE)));
            // The JDK looks for the profile in the wrong place.
            source = file.patched(Map.of((long) FILE_HEADER_BYTES + COLOUR_SPACE, (byte) 1));
        } else {
            metadata = Metadata.NONE;
            source = file;
        }
    }

    @Override
    public int frames() {
        return 1;
    }

    @Override
    public long pixels(int frame) throws IOException {
        try (Decoder decoder = new Decoder(ImageKind.BMP, source)) {
            return decoder.pixels(0);
        }
    }

    @Override
    public Picture read(int frame) throws IOException {
        try (Decoder decoder = new Decoder(ImageKind.BMP, source)) {
            return FromImage.convert(decoder.read(0, maxPixelsPerByte), metadata);
        }
    }
}
