package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Canvas.Disposal;
import io.github.jlic.codec.image.Canvas.Frame;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import javax.imageio.stream.ImageInputStream;

/**
 * A PNG file, still or animated. The JDK gets one bare image at a time: it checks no checksum, knows no animation, trips
 * over bad metadata and inflates text without limit.
 */
final class PngFile implements ImageFile {
    /** Deflate shrinks at most 1032 times, and a pixel has at least one bit. */
    private static final long MAX_PIXELS_PER_BYTE = 1032 * 8;

    private static final Set<String> OF_PIXELS = Set.of("IHDR", "PLTE", "IDAT", "tRNS", "fcTL", "fdAT");
    private static final int HEADER_BYTES = 13;
    private static final int GREY = 0;
    private static final int BLOCK_BYTES = 1 << 16;

    private record Chunk(String type, long start, long length) {}

    private final Source source;
    private final ByteBuffer header;
    private final List<Chunk> chunks = new ArrayList<>();
    private final List<Integer> frameStarts = new ArrayList<>();

    /** Where the end chunk ends, if there is one. */
    private final Optional<Long> end;

    PngFile(Source source) throws IOException {
        this.source = source;
        header = source.buffer(16, HEADER_BYTES);
        if (source.text(12, 4).equals("CgBI")) {
            throw ImageKind.unsupported("a PNG image packed for iOS (CgBI)");
        } else if (!source.text(0, 16).equals(PngChunks.SIGNATURE + "\0\0\0\rIHDR")) {
            throw ImageKind.PNG.damaged("it does not start with a header");
        }
        end = findChunks();
        if (end.isEmpty() && (find("acTL").isPresent() || find("IDAT").isEmpty())) {
            throw new EOFException();
        }
    }

    private Optional<Long> findChunks() throws IOException {
        ImageInputStream in = source.stream();
        in.seek(PngChunks.SIGNATURE.length());
        byte[] name = new byte[4];
        while (in.getStreamPosition() != source.length()) {
            long length = in.readUnsignedInt();
            in.readFully(name);
            Chunk chunk = new Chunk(Bytes.text(name), in.getStreamPosition(), length);
            if (chunk.type.equals("IEND")) {
                return Optional.of(Math.min(source.length(), chunk.start + 4));
            }
            for (byte letter : name) {
                if (!Character.isLetter(letter)) {
                    throw ImageKind.PNG.damaged("a chunk has no valid name");
                }
            }
            if (chunk.type.equals("fcTL")) {
                frameStarts.add(chunks.size());
            }
            chunks.add(chunk);
            ImageKind.PNG.requireFew(chunks.size());
            in.skipBytes(length + 4);
        }
        return Optional.empty();
    }

    @Override
    public int frames() {
        return Math.max(1, frameStarts.size());
    }

    @Override
    public long pixels(int frame) throws IOException {
        return Canvas.pixels(header.getInt(0), header.getInt(4), animation(frame, Metadata.NONE));
    }

    @Override
    public Picture read(int frame, Findings findings) throws IOException {
        PngMetadata found = new PngMetadata(findings);
        ImageInputStream in = source.stream();
        byte[] block = new byte[BLOCK_BYTES];
        for (Chunk chunk : chunks) {
            if (OF_PIXELS.contains(chunk.type) || Character.isUpperCase(chunk.type.charAt(0))) {
                if (!isIntact(chunk, in, block)) {
                    throw ImageKind.PNG.damaged("the checksum of its " + chunk.type + " chunk is wrong");
                } else if (!OF_PIXELS.contains(chunk.type)) {
                    findings.lost(PngMetadata.name(chunk.type));
                }
            } else if (PngMetadata.wants(chunk.type) && isIntact(chunk, in, block)) {
                found.add(chunk.type, data(chunk));
            } else if (PngMetadata.wants(chunk.type)) {
                findings.unusable(PngMetadata.name(chunk.type));
            }
        }
        if (end.isEmpty()) {
            findings.note(Trailer.NO_END);
        }
        Trailer.note(source.from(end.orElse(source.length())), new byte[0], findings);
        Metadata metadata = found.metadata();
        return frameStarts.isEmpty()
                ? decode(header.slice(0, 8), chunks, metadata)
                : Canvas.play(header.getInt(0), header.getInt(4), animation(frame, metadata))
                        .withMetadata(metadata);
    }

    private static boolean isIntact(Chunk chunk, ImageInputStream in, byte[] block) throws IOException {
        CRC32 checksum = new CRC32();
        in.seek(chunk.start - 4);
        for (long left = chunk.length + 4; left > 0; left -= block.length) {
            int count = (int) Math.min(left, block.length);
            in.readFully(block, 0, count);
            checksum.update(block, 0, count);
        }
        return in.readUnsignedInt() == checksum.getValue();
    }

    private Source data(Chunk chunk) throws IOException {
        return source.slice(chunk.start, chunk.length);
    }

    private Optional<Chunk> find(String type) {
        return chunks.stream().filter(chunk -> chunk.type.equals(type)).findFirst();
    }

    /** The frames up to the given one; none for a still image. */
    private List<Frame> animation(int last, Metadata metadata) throws IOException {
        List<Frame> frames = new ArrayList<>();
        for (int i = 0; i <= last && i < frameStarts.size(); i++) {
            List<Chunk> own = chunks.subList(
                    frameStarts.get(i), i + 1 < frameStarts.size() ? frameStarts.get(i + 1) : chunks.size());
            ByteBuffer control = data(own.getFirst()).buffer(0, 26);
            Disposal disposal = switch (control.get(24)) {
                case 1 -> Disposal.CLEAR;
                case 2 -> Disposal.RESTORE;
                default -> Disposal.KEEP;
            };
            frames.add(new Frame(
                    control.getInt(12),
                    control.getInt(16),
                    (long) control.getInt(4) * control.getInt(8),
                    control.get(25) == 1,
                    disposal,
                    () -> decode(control.slice(4, 8), own, metadata)));
        }
        return frames;
    }

    /** Decodes the image data among some chunks, at the width and height in {@code size}. */
    private Picture decode(ByteBuffer size, List<Chunk> among, Metadata metadata) throws IOException {
        byte[] ownHeader = source.bytes(16, HEADER_BYTES);
        size.get(0, ownHeader, 0, 8);
        List<Source> parts = new ArrayList<>(List.of(Source.of(Bytes.of(PngChunks.SIGNATURE))));
        parts.add(unchecked("IHDR", Source.of(ownHeader)));
        int depth = header.get(8);
        // The JDK misses the transparent level of grey with under 8 bits, so that is applied here.
        Optional<Chunk> key = find("tRNS").filter(_ -> header.get(9) == GREY && depth < 8);
        for (String type : key.isEmpty() ? List.of("PLTE", "tRNS") : List.<String>of()) {
            Optional<Chunk> chunk = find(type);
            if (chunk.isPresent()) {
                parts.add(unchecked(type, data(chunk.get())));
            }
        }
        for (Chunk chunk : among) {
            if (chunk.type.equals("IDAT") && chunk.length > 0) {
                parts.add(source.slice(chunk.start - 8, chunk.length + 12));
            } else if (chunk.type.equals("fdAT")) {
                parts.add(unchecked("IDAT", data(chunk).from(4)));
            }
        }
        parts.add(unchecked("IEND", Source.of(new byte[0])));
        try (Decoder decoder = new Decoder(ImageKind.PNG, Decoder.Maker.JDK, Source.join(parts))) {
            BufferedImage image = decoder.read(MAX_PIXELS_PER_BYTE);
            return FromImage.convert(
                    key.isEmpty()
                            ? image
                            : withKey(image, depth, data(key.get()).buffer(0, 2).getChar()),
                    metadata);
        }
    }

    /** A chunk whose checksum is left at zero. */
    private static Source unchecked(String type, Source data) {
        byte[] start = ByteBuffer.allocate(8)
                .putInt((int) data.length())
                .put(Bytes.of(type))
                .array();
        return Source.join(List.of(Source.of(start), data, Source.of(new byte[4])));
    }

    private static BufferedImage withKey(BufferedImage grey, int depth, int key) {
        byte[] levels = new byte[1 << depth];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (byte) (255 * i / (levels.length - 1));
        }
        return new BufferedImage(
                new IndexColorModel(depth, levels.length, levels, levels, levels, key), grey.getRaster(), false, null);
    }
}
