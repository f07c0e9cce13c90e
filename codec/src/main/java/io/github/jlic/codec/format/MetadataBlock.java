package io.github.jlic.codec.format;

import io.github.jlic.codec.JlicException;
import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Metadata.Kind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;

/**
 * One block of metadata as a file stores it.
 *
 * @param length of the block itself
 * @param stored a zlib stream if it is shorter than {@code length}, and otherwise the block
 */
public record MetadataBlock(Kind kind, int length, ByteBuffer stored) {

    static final int MAX_LENGTH = 64 << 20;

    /** Stores each block, compressed where that pays. */
    public static List<MetadataBlock> pack(Metadata metadata) throws IOException {
        List<MetadataBlock> blocks = new ArrayList<>();
        for (Kind kind : metadata.kinds()) {
            byte[] plain = metadata.get(kind).orElseThrow();
            if (plain.length > MAX_LENGTH) {
                throw new JlicException(Reason.TOO_LARGE, "the " + kind.label() + " block is past the limit of 64 MiB");
            }
            try (InputStream in = new DeflaterInputStream(new ByteArrayInputStream(plain))) {
                byte[] deflated = in.readAllBytes();
                byte[] stored = deflated.length < plain.length ? deflated : plain;
                blocks.add(new MetadataBlock(kind, plain.length, ByteBuffer.wrap(stored)));
            }
        }
        return blocks;
    }

    byte[] plain() throws JlicException {
        byte[] bytes = new byte[stored.remaining()];
        stored.duplicate().get(bytes);
        if (bytes.length == length) {
            return bytes;
        }
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
            byte[] plain = in.readNBytes(length + 1);
            if (plain.length != length) {
                throw new IOException("wrong length");
            }
            return plain;
        } catch (IOException e) {
            throw new JlicException(
                    Reason.CORRUPT, "the file is damaged: its " + kind.label() + " block cannot be read", e);
        }
    }
}
