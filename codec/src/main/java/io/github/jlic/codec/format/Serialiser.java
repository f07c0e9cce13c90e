package io.github.jlic.codec.format;

import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.Layer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lays out the parts of a file. Nothing is copied until the bytes are asked for. */
final class Serialiser {
    private final List<ByteBuffer> pieces = new ArrayList<>();

    Serialiser(JlicFile file) {
        pieces.add(ByteBuffer.allocate(4)
                .putShort((short) JlicFile.MAGIC)
                .put((byte) JlicFile.VERSION)
                .put((byte) flags(file))
                .flip());
        number(file.layout().width());
        number(file.layout().height());
        if (!file.metadata().isEmpty()) {
            metadata(file.metadata());
        }
        if (file.content() instanceof Content.Learned learned) {
            pieces.add(ByteBuffer.allocate(6)
                    .putInt(learned.modelId())
                    .putShort((short) learned.quality())
                    .flip());
            learned.streams().forEach(this::sized);
            learned.correction().ifPresent(correction -> {
                number(correction.step());
                correction.layer().streams().forEach(this::sized);
            });
        }
        if (file.content() instanceof Content.Reduced reduced) {
            pieces.add(
                    ByteBuffer.allocate(2).putShort((short) reduced.quality()).flip());
        }
        exactLayer(file.content()).ifPresent(layer -> layer.streams().forEach(this::sized));
    }

    long size() {
        return pieces.stream().mapToLong(ByteBuffer::remaining).sum() + Integer.BYTES;
    }

    byte[] toBytes() {
        ByteBuffer file = ByteBuffer.allocate(Math.toIntExact(size()));
        pieces.forEach(piece -> file.put(piece.duplicate()));
        return file.putInt(JlicFile.checksum(file.array(), file.position())).array();
    }

    private static int flags(JlicFile file) {
        PictureLayout layout = file.layout();
        int flags = (layout.grey() ? JlicFile.GREY : 0)
                | (layout.alpha() ? JlicFile.ALPHA : 0)
                | (layout.depth() == 16 ? JlicFile.DEEP : 0)
                | (file.content() instanceof Content.Reduced ? JlicFile.REDUCED : 0)
                | (file.metadata().isEmpty() ? 0 : JlicFile.METADATA);
        if (file.content() instanceof Content.Learned learned) {
            flags |= JlicFile.LEARNED | (learned.correction().isPresent() ? JlicFile.CORRECTED : 0);
        }
        Optional<Layer> exact = exactLayer(file.content());
        return flags | (exact.isPresent() && exact.get().tileSize() == Layer.LARGE_TILE ? JlicFile.LARGE_TILES : 0);
    }

    private static Optional<Layer> exactLayer(Content content) {
        return content instanceof Content.Learned learned
                ? learned.alpha()
                : Optional.of(((Content.Plain) content).layer());
    }

    private void metadata(List<MetadataBlock> blocks) {
        number(blocks.stream()
                .mapToInt(block -> 1 << MetadataBlock.KINDS.indexOf(block.kind()))
                .sum());
        for (MetadataBlock block : blocks) {
            number(block.length());
            sized(block.stored());
        }
    }

    private void sized(ByteBuffer bytes) {
        number(bytes.remaining());
        pieces.add(bytes);
    }

    /** Unsigned LEB128. */
    private void number(int value) {
        ByteBuffer bytes = ByteBuffer.allocate(5);
        int rest = value;
        for (; rest >= 0x80; rest >>= 7) {
            bytes.put((byte) (rest | 0x80));
        }
        pieces.add(bytes.put((byte) rest).flip());
    }
}
