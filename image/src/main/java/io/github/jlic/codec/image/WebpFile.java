package io.github.jlic.codec.image;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.github.jlic.codec.image.Canvas.Disposal;
import io.github.jlic.codec.image.Canvas.Frame;
import io.github.jlic.codec.image.Metadata.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A WebP file, still or animated. TwelveMonkeys gets one bare lossless image at a time: given more, it converts colour to
 * sRGB, leaves frames unassembled and drops uncompressed alpha.
 */
final class WebpFile implements ImageFile {
    private static final int FRAME_HEADER_BYTES = 16;
    private static final int LOSSLESS_SIGNATURE = 0x2F;
    private static final long LOSSLESS_ALPHA = 1L << 28;

    private static final Map<String, Kind> METADATA = Map.of("ICCP", Kind.ICC, "EXIF", Kind.EXIF, "XMP ", Kind.XMP);
    private static final Set<String> OF_PIXELS = Set.of("VP8X", "VP8 ", "VP8L", "ALPH", "ANIM", "ANMF");

    private record Chunk(String type, long start, long length) {}

    private final Source source;
    private final List<Chunk> chunks;
    private final List<Chunk> frames;
    private final long end;

    WebpFile(Source source) throws IOException {
        this.source = source;
        end = 8 + number(4, 4);
        // Some writers leave out the padding after the last chunk.
        source.require(0, end - 1);
        chunks = chunks(12, end);
        frames = chunks.stream().filter(chunk -> chunk.type.equals("ANMF")).toList();
    }

    private List<Chunk> chunks(long from, long to) throws IOException {
        List<Chunk> found = new ArrayList<>();
        for (long at = from; at + 8 <= to; ) {
            Chunk chunk = new Chunk(source.text(at, 4), at + 8, number(at + 4, 4));
            found.add(chunk);
            ImageKind.WEBP.requireFew(found.size());
            at = chunk.start + chunk.length + (chunk.length & 1);
        }
        return found;
    }

    @Override
    public int frames() {
        return Math.max(1, frames.size());
    }

    @Override
    public long pixels(int frame) throws IOException {
        return frames.isEmpty() ? pixels(image(chunks)) : Canvas.pixels(canvasSide(0), canvasSide(1), animation(frame));
    }

    private long pixels(Chunk image) throws IOException {
        boolean lossless = image.type.equals("VP8L");
        long size = number(image.start + (lossless ? 1 : 6), 4);
        return lossless ? ((size & 0x3FFF) + 1) * ((size >> 14 & 0x3FFF) + 1) : (size & 0x3FFF) * (size >> 16 & 0x3FFF);
    }

    @Override
    public Picture read(int frame, Findings findings) throws IOException {
        for (Chunk chunk : chunks) {
            Kind kind = METADATA.get(chunk.type);
            if (kind != null && chunk.length > source.length() - chunk.start) {
                findings.unusable(kind.label());
            } else if (kind != null) {
                findings.keep(kind, Exif.withoutPrefix(findings.load(source.slice(chunk.start, chunk.length))));
            } else if (!OF_PIXELS.contains(chunk.type)) {
                findings.lost(chunk.type.replaceAll("\\W", "?") + " chunk");
            }
        }
        Trailer.note(source.from(Math.min(end, source.length())), new byte[0], findings);
        Picture picture =
                frames.isEmpty() ? decode(chunks) : Canvas.play(canvasSide(0), canvasSide(1), animation(frame));
        return picture.withMetadata(findings.metadata());
    }

    private List<Frame> animation(int last) throws IOException {
        List<Frame> played = new ArrayList<>();
        for (Chunk chunk : frames.subList(0, last + 1)) {
            long flags = number(chunk.start + FRAME_HEADER_BYTES - 1, 1);
            List<Chunk> parts = chunks(chunk.start + FRAME_HEADER_BYTES, chunk.start + chunk.length);
            played.add(new Frame(
                    2 * (int) number(chunk.start, 3),
                    2 * (int) number(chunk.start + 3, 3),
                    pixels(image(parts)),
                    (flags & 2) == 0,
                    (flags & 1) == 0 ? Disposal.KEEP : Disposal.CLEAR,
                    () -> decode(parts)));
        }
        return played;
    }

    private int canvasSide(int axis) throws IOException {
        return 1 + (int) number(chunks.getFirst().start + 4 + 3L * axis, 3);
    }

    private Picture decode(List<Chunk> parts) throws IOException {
        Chunk image = image(parts);
        byte[] data = source.bytes(image.start, image.length);
        if (image.type.equals("VP8L")) {
            // The flag that says there is alpha is only a hint.
            Source.of(data).require(0, 5);
            data[4] |= (byte) (LOSSLESS_ALPHA >> 24);
            return decodeLossless(data).withoutIdleAlpha();
        }
        byte[] alpha = data(parts, "ALPH");
        Picture picture = Vp8Decoder.decode(data, alpha.length > 0);
        if (alpha.length > 0) {
            decodeAlpha(alpha, picture);
        }
        return picture;
    }

    private static Picture decodeLossless(byte[] data) throws IOException {
        // The reader looks ahead by a word. The lengths claim more still, so that it is stopped if it goes further.
        ByteBuffer file = ByteBuffer.allocate(20 + data.length + Long.BYTES).order(LITTLE_ENDIAN);
        int claimed = data.length + 2 * Long.BYTES;
        file.put(Bytes.of("RIFF"))
                .putInt(12 + claimed)
                .put(Bytes.of("WEBPVP8L"))
                .putInt(claimed)
                .put(data);
        try (Decoder decoder = new Decoder(ImageKind.WEBP, Decoder.Maker.TWELVE_MONKEYS, Source.of(file.array()))) {
            return Picture.of(decoder.read(Decoder.ANY_DENSITY));
        }
    }

    private static void decodeAlpha(byte[] chunk, Picture picture) throws IOException {
        int width = picture.width();
        int height = picture.height();
        if ((chunk[0] & 3) > 1) {
            throw ImageKind.WEBP.damaged("its alpha has an unknown compression");
        }
        Picture packed = (chunk[0] & 3) == 0 ? null : unpackAlpha(chunk, width, height);
        int filter = chunk[0] >> 2 & 3;
        int[] above = new int[width];
        int[] row = new int[width];
        for (int y = 0; y < height; y++) {
            if (packed != null) {
                packed.readChannel(1, 0, y, width, 1, row);
            }
            for (int x = 0; x < width; x++) {
                int residual = packed != null ? row[x] : chunk[1 + y * width + x];
                row[x] = (residual + predictAlpha(filter, row, above, x, y)) & 0xFF;
            }
            picture.writeChannel(3, 0, y, width, 1, row);
            System.arraycopy(row, 0, above, 0, width);
        }
    }

    /** Compressed alpha is the green of a lossless image without its header. */
    private static Picture unpackAlpha(byte[] chunk, int width, int height) throws IOException {
        ByteBuffer image = ByteBuffer.allocate(4 + chunk.length).order(LITTLE_ENDIAN);
        image.put((byte) LOSSLESS_SIGNATURE).putInt((int) ((width - 1) | (height - 1L) << 14 | LOSSLESS_ALPHA));
        return decodeLossless(image.put(chunk, 1, chunk.length - 1).array());
    }

    private static int predictAlpha(int filter, int[] row, int[] above, int x, int y) {
        if (filter == 0) {
            return 0;
        } else if (x == 0 || (filter == 2 && y > 0)) {
            return above[x];
        } else if (filter == 1 || y == 0) {
            return row[x - 1];
        }
        return Math.clamp(row[x - 1] + above[x] - above[x - 1], 0, 255);
    }

    private static Chunk image(List<Chunk> parts) throws ImageException {
        return find(parts, "VP8 ")
                .or(() -> find(parts, "VP8L"))
                .orElseThrow(() -> ImageKind.WEBP.damaged("it holds no image"));
    }

    private byte[] data(List<Chunk> parts, String type) throws IOException {
        Chunk chunk = find(parts, type).orElse(new Chunk(type, 0, 0));
        return source.bytes(chunk.start, chunk.length);
    }

    private static Optional<Chunk> find(List<Chunk> parts, String type) {
        return parts.stream().filter(chunk -> chunk.type.equals(type)).findFirst();
    }

    private long number(long position, int bytes) throws IOException {
        return ByteBuffer.allocate(8)
                .order(LITTLE_ENDIAN)
                .put(source.bytes(position, bytes))
                .getLong(0);
    }
}
