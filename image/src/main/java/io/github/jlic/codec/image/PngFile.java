package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.jlic.codec.image.Canvas.Disposal;
import io.github.jlic.codec.image.Canvas.Frame;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import javax.imageio.stream.ImageInputStream;

/** A PNG file, still or animated. The JDK's reader checks no checksum and knows neither EXIF nor animation. */
final class PngFile implements ImageFile {
    /** Deflate shrinks at most 1032 times, and a pixel has at least one bit. */
    private static final long MAX_PIXELS_PER_BYTE = 1032 * 8;

    private static final int HEADER_BYTES = 13;
    private static final int GREY = 0;
    private static final int BLOCK_BYTES = 1 << 16;

    private record Chunk(String type, long start, long length) {}

    private final Source source;
    private final ByteBuffer header;

    PngFile(Source source) throws IOException {
        this.source = source;
        header = source.buffer(16, HEADER_BYTES);
        if (!source.text(0, 16).equals(PngChunks.SIGNATURE + "\0\0\0\rIHDR")) {
            throw ImageKind.PNG.damaged("it does not start with a header");
        }
    }

    @Override
    public int frames() throws IOException {
        return Math.max(1, (int)
                chunks().stream().filter(chunk -> chunk.type.equals("fcTL")).count());
    }

    @Override
    public long pixels(int frame) {
        return (long) header.getInt(0) * header.getInt(4);
    }

    @Override
    public Picture read(int frame) throws IOException {
        List<Chunk> chunks = chunks();
        PngMetadata found = new PngMetadata();
        ImageInputStream in = source.stream();
        byte[] block = new byte[BLOCK_BYTES];
        for (Chunk chunk : chunks) {
            boolean described = PngMetadata.wants(chunk.type, source, chunk.start);
            boolean shows = Character.isUpperCase(chunk.type.charAt(0))
                    || List.of("tRNS", "fcTL", "fdAT").contains(chunk.type);
            if (shows || described) {
                verify(chunk, in, block);
            }
            if (described) {
                found.add(chunk.type, data(chunk));
            }
        }
        Metadata metadata = found.metadata();
        List<Frame> frames = new ArrayList<>();
        for (int i = 0; i < chunks.size() && frames.size() <= frame; i++) {
            if (chunks.get(i).type.equals("fcTL")) {
                frames.add(animationFrame(chunks, i, metadata));
            }
        }
        return frames.isEmpty()
                ? decode(source, metadata)
                : Canvas.play(header.getInt(0), header.getInt(4), frames).withMetadata(metadata);
    }

    private List<Chunk> chunks() throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        ImageInputStream in = source.stream();
        in.seek(PngChunks.SIGNATURE.length());
        byte[] name = new byte[4];
        while (true) {
            long length = in.readUnsignedInt();
            in.readFully(name);
            Chunk chunk = new Chunk(new String(name, ISO_8859_1), in.getStreamPosition(), length);
            if (chunk.type.equals("IEND")) {
                return chunks;
            }
            for (byte letter : name) {
                if (!Character.isLetter(letter)) {
                    throw ImageKind.PNG.damaged("a chunk has no valid name");
                }
            }
            chunks.add(chunk);
            in.skipBytes(length + 4);
        }
    }

    private static void verify(Chunk chunk, ImageInputStream in, byte[] block) throws IOException {
        CRC32 checksum = new CRC32();
        in.seek(chunk.start - 4);
        for (long left = chunk.length + 4; left > 0; left -= block.length) {
            int count = (int) Math.min(left, block.length);
            in.readFully(block, 0, count);
            checksum.update(block, 0, count);
        }
        if (in.readUnsignedInt() != checksum.getValue()) {
            throw ImageKind.PNG.damaged("the checksum of its " + chunk.type + " chunk is wrong");
        }
    }

    private byte[] data(Chunk chunk) throws IOException {
        return source.bytes(chunk.start, chunk.length);
    }

    private Frame animationFrame(List<Chunk> chunks, int index, Metadata metadata) throws IOException {
        ByteBuffer control = ByteBuffer.wrap(data(chunks.get(index)));
        Disposal disposal =
                control.get(24) == 1 ? Disposal.CLEAR : control.get(24) == 2 ? Disposal.RESTORE : Disposal.KEEP;
        return new Frame(
                control.getInt(12),
                control.getInt(16),
                control.get(25) == 1,
                disposal,
                () -> decode(asStill(chunks, index, control), metadata));
    }

    /** A PNG file of one frame's data. */
    private Source asStill(List<Chunk> chunks, int index, ByteBuffer control) throws IOException {
        ByteArrayOutputStream still = new ByteArrayOutputStream();
        PngChunks.writeSignature(still);
        byte[] size = source.bytes(16, HEADER_BYTES);
        control.get(4, size, 0, 8);
        PngChunks.write(still, "IHDR", size);
        for (Chunk chunk : chunks) {
            if (chunk.type.equals("PLTE") || chunk.type.equals("tRNS")) {
                PngChunks.write(still, chunk.type, data(chunk));
            }
        }
        for (Chunk chunk : chunks.subList(index + 1, chunks.size())) {
            if (chunk.type.equals("fcTL")) {
                break;
            } else if (chunk.type.equals("IDAT")) {
                PngChunks.write(still, "IDAT", data(chunk));
            } else if (chunk.type.equals("fdAT")) {
                PngChunks.write(still, "IDAT", source.bytes(chunk.start + 4, chunk.length - 4));
            }
        }
        PngChunks.write(still, "IEND");
        return Source.of(still.toByteArray());
    }

    private static Picture decode(Source still, Metadata metadata) throws IOException {
        PngFile file = new PngFile(still);
        int depth = file.header.get(8);
        Chunk key = file.header.get(9) != GREY || depth >= 8
                ? null
                : file.chunks().stream()
                        .filter(chunk -> chunk.type.equals("tRNS"))
                        .findFirst()
                        .orElse(null);
        // The JDK misses the transparent level of grey with under 8 bits, so that chunk is renamed and applied here.
        Source shown = key == null ? still : still.patched(Map.of(key.start - 1, (byte) 'x'));
        try (Decoder decoder = new Decoder(ImageKind.PNG, shown)) {
            BufferedImage image = decoder.read(0, MAX_PIXELS_PER_BYTE);
            return FromImage.convert(
                    key == null
                            ? image
                            : withKey(image, depth, still.buffer(key.start, 2).getChar()),
                    metadata);
        }
    }

    private static BufferedImage withKey(BufferedImage grey, int depth, int key) {
        byte[] levels = new byte[1 << depth];
        ((IndexColorModel) grey.getColorModel()).getGreens(levels);
        return new BufferedImage(
                new IndexColorModel(depth, levels.length, levels, levels, levels, key), grey.getRaster(), false, null);
    }
}
