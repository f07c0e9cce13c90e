package io.github.jlic.codec.format;

import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.Layer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Lays out the sections of a file. Nothing is copied until the bytes are asked for. */
final class Serialiser {
    /** Fields, one after another. */
    private record Pieces(List<ByteBuffer> list) {
        Pieces() {
            this(new ArrayList<>());
        }

        long size() {
            return list.stream().mapToLong(ByteBuffer::remaining).sum();
        }

        Pieces add(ByteBuffer bytes) {
            list.add(bytes);
            return this;
        }

        /** Big-endian. */
        Pieces fixed(int value, int bytes) {
            return add(ByteBuffer.allocate(Integer.BYTES).putInt(0, value).position(Integer.BYTES - bytes));
        }

        /** Unsigned LEB128. */
        Pieces number(long value) {
            ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES);
            long rest = value;
            for (; rest >= 0x80; rest >>= 7) {
                bytes.put((byte) (rest | 0x80));
            }
            return add(bytes.put((byte) rest).flip());
        }

        Pieces tiles(List<ByteBuffer> streams) {
            for (int i = 0; i < streams.size(); i++) {
                (i + 1 < streams.size() ? number(streams.get(i).remaining()) : this).add(streams.get(i));
            }
            return this;
        }

        Pieces layer(Layer layer) {
            return number(log(layer.tileSize())).tiles(layer.streams());
        }
    }

    private record Part(Section section, Pieces body) {}

    private final List<Part> parts = new ArrayList<>();
    private final Pieces pieces = new Pieces();

    Serialiser(JlicFile file) {
        PictureLayout layout = file.layout();
        for (MetadataBlock block : file.metadata()) {
            begin(Section.METADATA)
                    .number(block.kind().number())
                    .number(block.length())
                    .add(block.stored());
        }
        switch (file.content()) {
            case Content.Lossless(Layer layer) -> begin(Section.LOSSLESS).layer(layer);
            case Content.Reduced(int quality, Layer layer) ->
                begin(Section.REDUCED).fixed(quality, 2).layer(layer);
            case Content.Learned learned -> addLearned(learned, layout);
        }
        int flags = (layout.grey() ? JlicFile.GREY : 0)
                | (layout.alpha() ? JlicFile.ALPHA : 0)
                | (layout.depth() == 16 ? JlicFile.DEEP : 0);
        pieces.fixed(JlicFile.MAGIC, 2)
                .fixed(JlicFile.VERSION, 1)
                .fixed(flags, 1)
                .number(layout.width())
                .number(layout.height());
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            int type = (part.section.number << Section.FLAG_BITS)
                    | (i + 1 == parts.size() ? Section.LAST : 0)
                    | (part.section == Section.METADATA ? 0 : Section.MUST_UNDERSTAND);
            pieces.number(type).number(part.body.size()).list.addAll(part.body.list);
        }
    }

    static int log(int powerOfTwo) {
        return Integer.numberOfTrailingZeros(powerOfTwo);
    }

    long size() {
        return pieces.size() + Integer.BYTES;
    }

    byte[] toBytes() {
        ByteBuffer file = ByteBuffer.allocate(Math.toIntExact(size()));
        pieces.list.forEach(piece -> file.put(piece.duplicate()));
        return file.putInt(JlicFile.checksum(file.array(), file.position())).array();
    }

    private void addLearned(Content.Learned learned, PictureLayout layout) {
        Content.Latents latents = learned.latents();
        begin(Section.LATENTS)
                .fixed(latents.modelId(), 4)
                .fixed((Section.TUNES.indexOf(latents.tune()) << Section.QUALITY_BITS) | latents.quality(), 2)
                .number(latents.grid().side())
                .tiles(latents.streams());
        SampleMapping mapping = learned.mapping();
        if (!mapping.isPlain(layout)) {
            begin(Section.SAMPLE_MAPPING)
                    .number(mapping.low())
                    .number(mapping.high())
                    .number(mapping.linearLight() ? 1 : 0);
        }
        learned.detail()
                .ifPresent(detail -> begin(Section.DETAIL).number(detail.step()).layer(detail.layer()));
        learned.correction()
                .ifPresent(correction ->
                        begin(Section.CORRECTION).number(correction.step()).layer(correction.layer()));
        learned.alpha().ifPresent(alpha -> begin(Section.ALPHA).layer(alpha));
    }

    private Pieces begin(Section section) {
        parts.add(new Part(section, new Pieces()));
        return parts.getLast().body;
    }
}
