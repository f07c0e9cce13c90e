package io.github.jlic.codec.format;

import io.github.jlic.codec.JlicException;
import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.correction.Correction;
import io.github.jlic.codec.image.Metadata.Kind;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.models.coding.TiledCoder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes a file apart. It believes no size before it has seen the bytes, and copies none of them. */
final class Parser {
    /** The two states of an rANS stream. */
    private static final int SHORTEST_STREAM = 10;

    private final byte[] file;
    private final ByteBuffer bytes;
    private int flags;

    Parser(byte[] file) {
        this.file = file;
        this.bytes = ByteBuffer.wrap(file);
    }

    static void checkSignature(byte[] file) throws JlicException {
        if (file.length == 0) {
            throw new JlicException(Reason.NOT_JLIC, "the file is empty");
        }
        if (!JlicFile.hasMagic(file)) {
            throw new JlicException(Reason.NOT_JLIC, "not a .jlic file");
        }
        if (file.length < JlicFile.SIGNATURE_BYTES) {
            throw truncated();
        }
        int version = Byte.toUnsignedInt(file[2]);
        if (version == 0) {
            throw damaged("its version is 0");
        }
        if (version != JlicFile.VERSION) {
            throw new JlicException(
                    Reason.VERSION,
                    "the file has format version " + version + ", which needs a newer jlic; this one reads version "
                            + JlicFile.VERSION);
        }
    }

    JlicFile parse() throws JlicException {
        checkSignature(file);
        JlicFile parsed;
        try {
            parsed = parts();
        } catch (JlicException e) {
            // Without a sound checksum, an absurd field is only a symptom.
            boolean sound = endsWithChecksum(file.length);
            if (e.reason() == Reason.TRUNCATED) {
                throw sound ? damaged("its header claims more than its bytes can hold") : e;
            }
            throw sound ? e : wrongChecksum();
        }
        if (!endsWithChecksum(bytes.position())) {
            throw wrongChecksum();
        }
        if (bytes.hasRemaining()) {
            throw damaged(bytes.remaining() + " bytes follow its end");
        }
        return parsed;
    }

    private JlicFile parts() throws JlicException {
        flags = Byte.toUnsignedInt(take(JlicFile.SIGNATURE_BYTES + 1).get(JlicFile.SIGNATURE_BYTES));
        if (has(has(JlicFile.LEARNED) ? JlicFile.REDUCED : JlicFile.CORRECTED)) {
            throw damaged("its flags are impossible");
        }
        int width = number(1, Integer.MAX_VALUE, "the width");
        int height = number(1, Integer.MAX_VALUE, "the height");
        JlicFile.checkSize(width, height);
        PictureLayout layout =
                new PictureLayout(width, height, has(JlicFile.GREY), has(JlicFile.ALPHA), has(JlicFile.DEEP) ? 16 : 8);
        List<MetadataBlock> metadata = has(JlicFile.METADATA) ? metadata() : List.of();
        Content content = has(JlicFile.LEARNED) ? learned(layout) : plain(layout);
        take(Integer.BYTES);
        return new JlicFile(layout, metadata, content);
    }

    private List<MetadataBlock> metadata() throws JlicException {
        int kinds = number(1, (1 << MetadataBlock.KINDS.size()) - 1, "the list of metadata");
        List<MetadataBlock> blocks = new ArrayList<>();
        for (Kind kind : MetadataBlock.KINDS) {
            if ((kinds >> MetadataBlock.KINDS.indexOf(kind) & 1) != 0) {
                int length = number(1, MetadataBlock.MAX_LENGTH, "the length of metadata");
                blocks.add(new MetadataBlock(kind, length, take(number(1, length, "the length of metadata"))));
            }
        }
        return blocks;
    }

    private Content plain(PictureLayout layout) throws JlicException {
        return has(JlicFile.REDUCED)
                ? new Content.Reduced(quality(), exactLayer(layout))
                : new Content.Lossless(exactLayer(layout));
    }

    private int quality() throws JlicException {
        int quality = take(Character.BYTES).getChar();
        boolean fixedRate = quality == Content.Learned.FIXED_RATE && has(JlicFile.LEARNED);
        if (quality > Content.Learned.MAX_QUALITY && !fixedRate) {
            throw damaged("the quality is impossible");
        }
        return quality;
    }

    private Content learned(PictureLayout layout) throws JlicException {
        int modelId = take(Integer.BYTES).getInt();
        int quality = quality();
        List<ByteBuffer> streams =
                streams(TiledCoder.tiles(layout.width(), layout.height()).size(), SHORTEST_STREAM);
        Optional<Correction> correction = Optional.empty();
        if (has(JlicFile.CORRECTED)) {
            int step = number(1, layout.maxSample(), "the step of the correction");
            correction = Optional.of(new Correction(step, layer(layout, Layer.SMALL_TILE, 0)));
        }
        Optional<Layer> alpha = layout.alpha() ? Optional.of(exactLayer(layout)) : Optional.empty();
        return new Content.Learned(modelId, quality, streams, correction, alpha);
    }

    private Layer exactLayer(PictureLayout layout) throws JlicException {
        return layer(layout, has(JlicFile.LARGE_TILES) ? Layer.LARGE_TILE : Layer.SMALL_TILE, SHORTEST_STREAM);
    }

    private Layer layer(PictureLayout layout, int tileSize, int shortest) throws JlicException {
        int count = Layer.tiles(layout.width(), layout.height(), tileSize).size();
        return new Layer(tileSize, streams(count, shortest));
    }

    private List<ByteBuffer> streams(int count, int shortest) throws JlicException {
        List<ByteBuffer> streams = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            streams.add(take(number(shortest, Integer.MAX_VALUE, "the length of a tile")));
        }
        return streams;
    }

    /** Unsigned LEB128, of five bytes at most. */
    private int number(int min, int max, String what) throws JlicException {
        long value = 0;
        byte next = -1;
        for (int shift = 0; next < 0 && shift < 35; shift += 7) {
            next = take(1).get();
            value |= (next & 0x7FL) << shift;
        }
        if (next < 0 || value < min || value > max) {
            throw damaged(what + " is impossible");
        }
        return (int) value;
    }

    private ByteBuffer take(int count) throws JlicException {
        if (count > bytes.remaining()) {
            throw truncated();
        }
        ByteBuffer taken = bytes.slice(bytes.position(), count);
        bytes.position(bytes.position() + count);
        return taken;
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private boolean endsWithChecksum(int end) {
        int length = end - Integer.BYTES;
        return length > 0 && bytes.getInt(length) == JlicFile.checksum(file, length);
    }

    private static JlicException truncated() {
        return new JlicException(Reason.TRUNCATED, "the file is truncated: it ends before its content does");
    }

    private static JlicException wrongChecksum() {
        return damaged("its checksum is wrong");
    }

    private static JlicException damaged(String how) {
        return new JlicException(Reason.CORRUPT, "the file is damaged: " + how);
    }
}
