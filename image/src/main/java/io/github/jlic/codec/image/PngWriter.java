package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import io.github.jlic.parallel.Workers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.Adler32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * Writes PNG in bands that are deflated independently, so threads can share them. The JDK's writer is several times
 * slower, and its files are larger because it does not filter.
 */
final class PngWriter {
    private static final int BAND_BYTES = 1 << 19;
    private static final byte[] ZLIB_HEADER = {0x78, 0x01};
    private static final byte[] LAST_DEFLATE_BLOCK = {3, 0};
    private static final byte PAETH = 4;
    private static final int MATCHING_LEVEL = 4;

    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Band(byte[] filtered, byte[] deflated) {}

    private PngWriter() {}

    static void write(Picture picture, OutputStream out, int threads) throws IOException {
        PictureLayout layout = picture.layout();
        PngChunks.writeSignature(out);
        ByteBuffer header = ByteBuffer.allocate(13).putInt(layout.width()).putInt(layout.height());
        header.put((byte) layout.depth()).put((byte) ((layout.grey() ? 0 : 2) + (layout.alpha() ? 4 : 0)));
        PngChunks.write(out, "IHDR", header.array());
        writeMetadata(picture.metadata(), out);
        writePixels(picture, out, threads);
        PngChunks.write(out, "IEND");
    }

    private static void writeMetadata(Metadata metadata, OutputStream out) throws IOException {
        for (Kind kind : metadata.kinds()) {
            byte[] block = metadata.block(kind);
            switch (kind) {
                case ICC -> PngChunks.write(out, "iCCP", Bytes.of("ICC profile\0\0"), zlib(block));
                case EXIF -> PngChunks.write(out, "eXIf", block);
                case XMP -> PngChunks.write(out, "iTXt", Bytes.of(PngText.XMP), new byte[5], block);
                case PNG_COLOUR, HDR -> {
                    for (Map.Entry<String, byte[]> chunk :
                            PngColour.unpack(block).entrySet()) {
                        PngChunks.write(out, chunk.getKey(), chunk.getValue());
                    }
                }
                case IPTC ->
                    PngChunks.write(out, "zTXt", Bytes.of(PngText.RAW_PROFILE + "iptc\0\0"), rawProfile(block));
                case COMMENTS -> {
                    for (byte[] comment : Entries.unpack(block)) {
                        PngText.write(PngText.COMMENT, comment, out);
                    }
                }
                case PNG_TEXT -> PngText.write(block, out);
                case RESOLUTION, GEOTIFF -> {}
            }
        }
        Optional<Resolution> resolution = resolution(metadata);
        if (resolution.isPresent()) {
            Resolution size = resolution.get();
            ByteBuffer data = ByteBuffer.allocate(9).putInt((int) size.x()).putInt((int) size.y());
            PngChunks.write(
                    out,
                    "pHYs",
                    data.put((byte) (size.unit() == Resolution.Unit.NONE ? 0 : 1))
                            .array());
        }
    }

    /** PNG counts pixels per metre. */
    static Optional<Resolution> resolution(Metadata metadata) {
        return Resolution.of(metadata)
                .flatMap(resolution -> resolution.per(Resolution.Unit.METRE).rounded(Integer.MAX_VALUE));
    }

    /** IPTC as ExifTool, ImageMagick and GIMP keep it in PNG. */
    private static byte[] rawProfile(byte[] iptc) throws IOException {
        byte[] wrapped = Iptc.asPhotoshopResource(iptc);
        String digits = HexFormat.of().formatHex(wrapped).replaceAll(".{1,72}", "$0\n");
        return zlib(Bytes.of(String.format(Locale.ROOT, "\nIPTC profile\n%8d\n%s", wrapped.length, digits)));
    }

    private static void writePixels(Picture picture, OutputStream out, int threads) throws IOException {
        int rows = Math.max(1, BAND_BYTES / picture.width() / picture.layout().bytesPerPixel());
        int bands = Math.ceilDiv(picture.height(), rows);
        Adler32 checksum = new Adler32();
        PngChunks.write(out, "IDAT", ZLIB_HEADER);
        Workers workers = new Workers(threads);
        for (int first = 0; first < bands; first += threads) {
            List<Band> done = workers.map(
                    IntStream.range(first, Math.min(bands, first + threads))
                            .boxed()
                            .toList(),
                    i -> band(picture, i * rows, Math.min(rows, picture.height() - i * rows)));
            for (Band band : done) {
                checksum.update(band.filtered);
                PngChunks.write(out, "IDAT", band.deflated);
            }
        }
        byte[] trailer =
                ByteBuffer.allocate(4).putInt((int) checksum.getValue()).array();
        PngChunks.write(out, "IDAT", LAST_DEFLATE_BLOCK, trailer);
    }

    private static Band band(Picture picture, int top, int height) {
        RowBytes rows = new RowBytes(picture);
        int pixel = picture.layout().bytesPerPixel();
        // Each row has a black pixel before it, so that the filter needs no special case.
        byte[] above = new byte[pixel + rows.length()];
        byte[] row = new byte[above.length];
        byte[] filtered = new byte[height * (1 + rows.length())];
        if (top > 0) {
            rows.read(top - 1, above, pixel);
        }
        for (int y = 0; y < height; y++) {
            rows.read(top + y, row, pixel);
            filter(row, above, pixel, filtered, y * (1 + rows.length()));
            byte[] spare = above;
            above = row;
            row = spare;
        }
        return new Band(filtered, deflate(filtered));
    }

    private static void filter(byte[] row, byte[] above, int pixel, byte[] target, int offset) {
        target[offset] = PAETH;
        for (int i = 0; i < row.length - pixel; i++) {
            int left = row[i] & 0xFF;
            int up = above[i + pixel] & 0xFF;
            int corner = above[i] & 0xFF;
            int fromLeft = Math.abs(up - corner);
            int fromUp = Math.abs(left - corner);
            int fromCorner = Math.abs(left + up - 2 * corner);
            // Masks choose the nearest of the three, because branches on photographs cannot be predicted.
            int nearest = left ^ ((left ^ up) & (fromUp - fromLeft) >> 31);
            nearest ^= (nearest ^ corner) & (fromCorner - Math.min(fromLeft, fromUp)) >> 31;
            target[offset + 1 + i] = (byte) (row[i + pixel] - nearest);
        }
    }

    /** Photographs gain nothing from searching for repeats, which takes most of the time. Flat graphics need it. */
    private static byte[] deflate(byte[] filtered) {
        try (Deflater deflater = new Deflater(MATCHING_LEVEL, true)) {
            byte[] deflated = new byte[filtered.length + filtered.length / 8 + 1024];
            if (!mostlyFlat(filtered)) {
                deflater.setStrategy(Deflater.HUFFMAN_ONLY);
                // A new strategy takes effect in a call of its own.
                deflater.deflate(deflated);
            }
            deflater.setInput(filtered);
            int length = deflater.deflate(deflated, 0, deflated.length, Deflater.SYNC_FLUSH);
            return Arrays.copyOf(deflated, length);
        }
    }

    private static boolean mostlyFlat(byte[] filtered) {
        ByteBuffer words = ByteBuffer.wrap(filtered);
        int probes = 0;
        int flat = 0;
        for (int at = 0; at + Long.BYTES <= filtered.length; at += 127) {
            probes++;
            flat += words.getLong(at) == 0 ? 1 : 0;
        }
        return 2 * flat >= probes;
    }

    private static byte[] zlib(byte[] data) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(data);
        }
        return bytes.toByteArray();
    }
}
