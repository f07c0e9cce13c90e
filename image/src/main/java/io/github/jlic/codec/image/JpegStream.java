package io.github.jlic.codec.image;

import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.imageio.IIOException;
import javax.imageio.plugins.jpeg.JPEGHuffmanTable;
import javax.imageio.stream.ImageInputStream;

/**
 * The segments of one JPEG image. The decoder is shown only those that code pixels: it trips over bad metadata, and
 * reports only its first warning, so that a harmless one would hide a loss.
 */
final class JpegStream {
    static final int APP0 = 0xE0;
    static final int APP14 = 0xEE;
    static final int COMMENT = 0xFE;

    private static final int HUFFMAN_TABLES = 0xC4;
    private static final int FIRST_RESTART = 0xD0;
    private static final int START_OF_IMAGE = 0xD8;
    private static final int END_OF_IMAGE = 0xD9;
    private static final int START_OF_SCAN = 0xDA;
    private static final int JPEG_LS_FRAME = 0xF7;
    private static final int MAX_SEGMENTS = 1 << 16;
    private static final int MAX_SCANS = 1000;
    private static final String PLAIN_JFIF = "JFIF\0\1\1\0\0\1\0\1\0\0";
    private static final String ADOBE_RGB = "Adobe\0d\0\0\0\0\0";
    private static final int ADOBE_BYTES = 12;

    /** With Huffman codes each 8x8 block takes at least a bit. */
    private static final long MAX_PIXELS_PER_BYTE = 64 * 8;

    /** A marker, and the data that follows its length. */
    record Segment(int marker, long start, Source data) {
        long end() {
            return start + data.length();
        }

        boolean isMetadata() {
            return marker >> 4 == APP0 >> 4 || marker == COMMENT;
        }

        boolean isFrame() {
            return marker == JPEG_LS_FRAME || (marker >> 4 == 0xC && (marker % 4 != 0 || marker == 0xC0));
        }
    }

    /**
     * The scans, ready for the decoder.
     *
     * @param metadata the segments of that kind among them
     * @param end where the image ends in the file
     * @param closed whether it has its end marker
     */
    record Scans(Source coded, List<Segment> metadata, long end, boolean closed) {}

    private interface Decoding<T> {
        T with(Decoder decoder, long maxPixelsPerByte) throws IOException;
    }

    private final Source source;
    private final List<Segment> header = new ArrayList<>();
    private final long firstScan;
    private final int process;
    private final ByteBuffer frame;

    JpegStream(Source source) throws IOException {
        this.source = source;
        ImageInputStream in = source.stream();
        for (int marker = nextMarker(in); marker != START_OF_SCAN; marker = nextMarker(in)) {
            header.add(segment(marker, in, header.size()));
        }
        firstScan = in.getStreamPosition();
        Segment start = header.stream()
                .filter(segment -> segment.isFrame() && segment.data.length() >= 6)
                .findFirst()
                .orElseThrow(() -> ImageKind.JPEG.damaged("it has no frame header"));
        process = start.marker;
        frame = start.data.buffer(0, start.data.length());
    }

    /** The segments before the first scan. */
    List<Segment> header() {
        return header;
    }

    int width() {
        return frame.getChar(3);
    }

    int height() {
        return frame.getChar(1);
    }

    int components() {
        return frame.get(5) & 0xFF;
    }

    /** The next marker that starts a segment or ends the image, past padding or coded data; -1 at the end of the file. */
    private static int nextMarker(ImageInputStream in) throws IOException {
        for (int previous = 0, next = in.read(); next >= 0; previous = next, next = in.read()) {
            if (previous == 0xFF && next > 1 && next != 0xFF && (next < FIRST_RESTART || next > START_OF_IMAGE)) {
                return next;
            }
        }
        return -1;
    }

    private Segment segment(int marker, ImageInputStream in, int count) throws IOException {
        if (count > MAX_SEGMENTS) {
            throw ImageKind.JPEG.damaged("it has more than " + MAX_SEGMENTS + " segments");
        }
        int length = Math.max(0, in.readUnsignedShort() - 2);
        Segment segment = new Segment(marker, in.getStreamPosition(), source.slice(in.getStreamPosition(), length));
        in.seek(segment.end());
        return segment;
    }

    /** Walks to the end marker or, as some phones leave that out, until every coefficient has had its last scan. */
    Scans scans() throws IOException {
        requireSupported();
        List<Source> coded = new ArrayList<>();
        List<Segment> metadata = new ArrayList<>();
        Map<Byte, Long> finished = new HashMap<>();
        ImageInputStream in = source.stream();
        in.seek(firstScan);
        int marker = START_OF_SCAN;
        for (int scans = 0; marker != END_OF_IMAGE && !isComplete(finished); ) {
            Segment segment = segment(marker, in, coded.size() + metadata.size());
            marker = nextMarker(in);
            if (segment.isMetadata()) {
                metadata.add(segment);
            } else if (segment.marker != START_OF_SCAN) {
                coded.add(framed(segment));
            } else if (++scans > MAX_SCANS) {
                throw ImageKind.JPEG.damaged("it has more than " + MAX_SCANS + " scans");
            } else {
                long end = marker < 0 ? endOfData() : in.getStreamPosition() - 2;
                coded.add(framed(START_OF_SCAN, scanHeader(segment, finished)));
                coded.add(source.slice(segment.end(), end - segment.end()));
            }
        }
        long end = marker < 0 ? source.length() : in.getStreamPosition();
        int sure = metadata.size();
        try {
            while (marker >> 4 == APP0 >> 4 || marker == COMMENT) {
                metadata.add(segment(marker, in, metadata.size()));
                marker = nextMarker(in);
            }
        } catch (EOFException _) {
            // What looked like a segment was part of a trailer.
        }
        boolean closed = marker == END_OF_IMAGE;
        return new Scans(
                Source.join(coded),
                closed ? metadata : metadata.subList(0, sure),
                closed ? in.getStreamPosition() : end,
                closed);
    }

    /** An unfinished download may be filled up with zeros, which would pass for coded data. */
    private long endOfData() throws IOException {
        long end = source.length();
        for (boolean zeros = true; zeros && end > 0; ) {
            int count = (int) Math.min(end, 1 << 12);
            byte[] block = source.bytes(end - count, count);
            for (; count > 0 && block[count - 1] == 0; count--) {
                end--;
            }
            zeros = count == 0;
        }
        return end;
    }

    private boolean isComplete(Map<Byte, Long> finished) {
        return finished.values().stream().filter(bits -> bits == -1).count() >= components();
    }

    /** Also sets a bit for each coefficient of a component that the scan finishes. */
    private byte[] scanHeader(Segment segment, Map<Byte, Long> finished) throws IOException {
        byte[] data = segment.data.bytes(0, segment.data.length());
        int tail = data.length - 3;
        if (tail < 3) {
            throw ImageKind.JPEG.damaged("a scan has no components");
        } else if (process % 4 < 2) {
            // These mean nothing in a sequential image, but other values draw a warning.
            ByteBuffer.wrap(data).put(tail, new byte[] {0, 63, 0});
        }
        long band = (data[tail + 2] & 15) != 0 ? 0 : (-1L << data[tail]) & (-1L >>> (63 - data[tail + 1]));
        for (int at = 1; at < tail; at += 2) {
            finished.merge(data[at], process % 4 == 2 ? band : -1, (a, b) -> a | b);
        }
        return data;
    }

    private void requireSupported() throws ImageException {
        if (process == JPEG_LS_FRAME) {
            throw ImageKind.unsupported("a JPEG-LS image");
        } else if ((process & 4) != 0) {
            throw ImageKind.unsupported("a hierarchical JPEG image");
        } else if (frame.get(0) == 12 && process % 4 != 3) {
            throw ImageKind.unsupported("a 12-bit JPEG image");
        } else if (components() > 4) {
            throw ImageKind.unsupported("a JPEG image with " + components() + " components");
        } else if (components() == 0) {
            throw ImageKind.JPEG.damaged("it has no components");
        }
    }

    /** Grey or RGB. */
    BufferedImage image(Scans scans) throws IOException {
        return decode(scans, Decoder::read);
    }

    /** The components as they are coded, at full size. The first three become RGB if they are {@code yCbCr}. */
    WritableRaster raster(Scans scans, boolean yCbCr) throws IOException {
        Raster coded = decode(scans, (decoder, density) -> decoder.readRaster(components(), density));
        WritableRaster raster = Raster.createWritableRaster(coded.getSampleModel(), coded.getDataBuffer(), null);
        int[] row = new int[width() * components()];
        for (int y = 0; yCbCr && y < height(); y++) {
            raster.getPixels(0, y, width(), 1, row);
            for (int at = 0; at < row.length; at += components()) {
                float luma = row[at];
                float blue = row[at + 1] - 128;
                float red = row[at + 2] - 128;
                row[at] = Math.clamp(Math.round(luma + 1.402f * red), 0, 255);
                row[at + 1] = Math.clamp(Math.round(luma - 0.34414f * blue - 0.71414f * red), 0, 255);
                row[at + 2] = Math.clamp(Math.round(luma + 1.772f * blue), 0, 255);
            }
            raster.setPixels(0, y, width(), 1, row);
        }
        return raster;
    }

    /** The colour transform that Adobe's segment names: 0 for none. It is -1 without that segment. */
    int adobeTransform() throws IOException {
        for (Segment segment : header) {
            String text = segment.marker == APP14 ? segment.data.text(0, ADOBE_BYTES) : "";
            if (text.startsWith("Adobe") && text.length() == ADOBE_BYTES) {
                return text.charAt(ADOBE_BYTES - 1);
            }
        }
        return -1;
    }

    private <T> T decode(Scans scans, Decoding<T> decoding) throws IOException {
        boolean arithmetic = (process & 8) != 0;
        if (arithmetic && !scans.closed) {
            // This code may end early by design, so nothing would tell of a cut.
            throw new EOFException();
        }
        Source bare = Source.join(List.of(bareHeader(), scans.coded, marker(END_OF_IMAGE)));
        // Only TwelveMonkeys reads lossless images and components of one name, but it cuts 16-bit quantisers to 8.
        boolean exotic = process % 4 == 3 || componentNames().chars().distinct().count() < components();
        try (Decoder decoder =
                new Decoder(ImageKind.JPEG, exotic ? Decoder.Maker.TWELVE_MONKEYS : Decoder.Maker.JDK, bare)) {
            return decoding.with(decoder, arithmetic ? Decoder.ANY_DENSITY : MAX_PIXELS_PER_BYTE);
        } catch (IIOException e) {
            // Whether these can be read depends on the libjpeg that the JDK was built with.
            throw arithmetic ? ImageKind.unsupported("an arithmetic-coded JPEG image") : e;
        } catch (Decoder.LostPixels e) {
            throw !scans.closed && scans.end == source.length() ? new EOFException() : e;
        }
    }

    private String componentNames() {
        StringBuilder names = new StringBuilder();
        for (int at = 6; at < frame.limit(); at += 3) {
            names.append((char) frame.get(at));
        }
        return names.toString();
    }

    private Source bareHeader() throws IOException {
        List<Source> parts = new ArrayList<>(List.of(marker(START_OF_IMAGE)));
        boolean jfif = false;
        for (Segment segment : header) {
            jfif |= segment.marker == APP0 && segment.data.text(0, 5).equals("JFIF\0");
        }
        // As in libjpeg, JFIF has the first word on the colours, then Adobe's segment, then the components' names.
        int transform = adobeTransform();
        boolean rgb =
                !jfif && (transform == 0 || (transform < 0 && componentNames().equals("RGB")));
        boolean unmarkedLossless = !jfif && transform < 0 && process % 4 == 3;
        if (components() == 3 && !unmarkedLossless) {
            parts.add(rgb ? framed(APP14, Bytes.of(ADOBE_RGB)) : framed(APP0, Bytes.of(PLAIN_JFIF)));
        }
        if (header.stream().noneMatch(segment -> segment.marker == HUFFMAN_TABLES)) {
            parts.add(framed(HUFFMAN_TABLES, standardTables()));
        }
        header.stream().filter(segment -> !segment.isMetadata()).forEach(segment -> parts.add(framed(segment)));
        return Source.join(parts);
    }

    /** Frames taken from Motion JPEG, as webcams give them, leave these out. */
    private static byte[] standardTables() {
        List<JPEGHuffmanTable> tables = List.of(
                JPEGHuffmanTable.StdDCLuminance,
                JPEGHuffmanTable.StdDCChrominance,
                JPEGHuffmanTable.StdACLuminance,
                JPEGHuffmanTable.StdACChrominance);
        StringBuilder bytes = new StringBuilder();
        for (int i = 0; i < tables.size(); i++) {
            bytes.append((char) (i / 2 * 16 + i % 2));
            short[] lengths = tables.get(i).getLengths();
            for (int bits = 0; bits < 16; bits++) {
                bytes.append((char) (bits < lengths.length ? lengths[bits] : 0));
            }
            for (short value : tables.get(i).getValues()) {
                bytes.append((char) value);
            }
        }
        return Bytes.of(bytes.toString());
    }

    private static Source marker(int marker) {
        return Source.of(new byte[] {-1, (byte) marker});
    }

    private static Source framed(int marker, byte[] data) {
        return framed(new Segment(marker, 0, Source.of(data)));
    }

    private static Source framed(Segment segment) {
        long length = segment.data.length() + 2;
        byte[] start = {-1, (byte) segment.marker, (byte) (length >> 8), (byte) length};
        return Source.join(List.of(Source.of(start), segment.data));
    }
}
