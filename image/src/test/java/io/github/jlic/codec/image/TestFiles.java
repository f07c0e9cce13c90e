package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;

/** Inputs that no installed program makes. */
final class TestFiles {
    private TestFiles() {}

    static Picture noise(PictureLayout layout) {
        Picture picture = Picture.blank(layout);
        int[] samples = new Random(1)
                .ints(layout.pixels() * layout.channels(), 0, layout.maxSample() + 1)
                .toArray();
        picture.write(0, 0, layout.width(), layout.height(), samples);
        return picture;
    }

    /** A small picture of 300 by 150 dots per inch with every kind of metadata. */
    static Picture described() {
        TiffDirectory details = new TiffDirectory(ByteOrder.LITTLE_ENDIAN);
        details.putNumbers(0x8827, TiffDirectory.SHORT, 200);
        TiffDirectory exif = new TiffDirectory(ByteOrder.LITTLE_ENDIAN);
        exif.put(271, new TiffDirectory.Values(2, Bytes.of("Acme\0")));
        exif.putNumbers(274, TiffDirectory.SHORT, 1);
        exif.put(34_665, new TiffDirectory.Nested(details));
        TiffDirectory geo = new TiffDirectory(ByteOrder.BIG_ENDIAN);
        geo.putReals(33_550, 2, 3, 0);
        geo.putReals(33_922, 0, 0, 0, 1000, 5000, 0);
        geo.putNumbers(34_735, TiffDirectory.SHORT, 1, 1, 0, 1, 3072, 0, 1, 26_711);
        return noise(PictureLayout.rgb(12, 8))
                .withMetadata(Metadata.NONE
                        .with(Kind.ICC, gammaProfile(2.2))
                        .with(Kind.EXIF, exif.serialise())
                        .with(Kind.XMP, xmp("xmlns:xmp='http://ns.adobe.com/xap/1.0/' xmp:Label='Blue'", ""))
                        .with(Kind.PNG_COLOUR, Bytes.of("cICP\14\15\0\1"))
                        .with(Kind.IPTC, Bytes.of("\34\2\0\0\2\0\4\34\2\132\0\5Paris"))
                        .with(Kind.COMMENTS, Entries.pack(Bytes.of("A comment")))
                        .with(Kind.PNG_TEXT, PngText.entry("tEXt", Bytes.of("Author\0Someone")))
                        .with(Kind.RESOLUTION, Resolution.block(Resolution.Unit.INCH, 300, 150))
                        .with(Kind.GEOTIFF, geo.serialise())
                        .with(Kind.HDR, Bytes.of("cLLI\0\1\2\3\0\0\4\5mDCV" + "\1".repeat(24))));
    }

    /** With the primaries of Display P3. */
    static byte[] gammaProfile(double gamma) {
        return MatrixProfile.create(
                false, "Wide", gamma, new double[] {0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06});
    }

    static byte[] xmp(String attributes, String elements) {
        return Bytes.of("<x:xmpmeta xmlns:x='adobe:ns:meta/'>"
                + "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'><rdf:Description " + attributes
                + ">" + elements + "</rdf:Description></rdf:RDF></x:xmpmeta>");
    }

    static byte[] written(Picture picture, ImageFormat format) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        format.write(picture, out);
        return out.toByteArray();
    }

    /** A PNG file with one more chunk after its header. */
    static byte[] withChunk(byte[] png, String type, byte[]... data) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(png, 0, 33);
        PngChunks.write(out, type, data);
        out.write(png, 33, png.length - 33);
        return out.toByteArray();
    }

    /** A JPEG file with one more segment at its start. */
    static byte[] withSegment(byte[] jpeg, int marker, String data) {
        int length = data.length() + 2;
        byte[] start = {-1, (byte) 0xD8, -1, (byte) marker, (byte) (length >> 8), (byte) length};
        return Bytes.join(start, Bytes.of(data), Bytes.from(jpeg, 2));
    }

    /** An uncompressed TIFF file of one pixel, with further tags as pairs of number and value. */
    static byte[] tiffPixel(int photometric, int depth, int[] samples, int... more) {
        TiffDirectory tags = new TiffDirectory(ByteOrder.BIG_ENDIAN);
        int[] basic = {256, 1, 257, 1, 258, depth, 262, photometric, 273, 500, 277, samples.length};
        for (int[] pairs : List.of(basic, more)) {
            for (int i = 0; i < pairs.length; i += 2) {
                tags.putNumbers(pairs[i], TiffDirectory.SHORT, pairs[i + 1]);
            }
        }
        ByteBuffer file = ByteBuffer.allocate(520).put(tags.serialise()).position(500);
        for (int sample : samples) {
            file.put(depth == 16 ? new byte[] {(byte) (sample >> 8), (byte) sample} : new byte[] {(byte) sample});
        }
        return file.array();
    }

    /** Two red pixels, and then half-transparent blue over the second. */
    static byte[] animatedPng() throws IOException {
        ByteArrayOutputStream out = pngHeader(2, 1);
        PngChunks.write(out, "acTL", ByteBuffer.allocate(8).putInt(2).array());
        PngChunks.write(out, "fcTL", frameControl(0, 2, 0));
        PngChunks.write(out, "IDAT", deflated(0, 200, 0, 0, 255, 200, 0, 0, 255));
        PngChunks.write(out, "fcTL", frameControl(1, 1, 1));
        PngChunks.write(out, "fdAT", new byte[] {0, 0, 0, 2}, deflated(0, 0, 0, 200, 128));
        PngChunks.write(out, "IEND");
        return out.toByteArray();
    }

    /** A JPEG file followed by a second one, which its index lists with the given MPO type. */
    static byte[] multiPicture(byte[] first, byte[] second, int type) {
        int indexBytes = multiPictureIndex(type, 0, 0).length;
        byte[] index = multiPictureIndex(type, second.length, indexBytes + first.length - 2);
        return ByteBuffer.allocate(first.length + 8 + indexBytes + second.length)
                .putInt(0xFFD8FFE2)
                .putShort((short) (6 + indexBytes))
                .put(new byte[] {'M', 'P', 'F', 0})
                .put(index)
                .put(first, 2, first.length - 2)
                .put(second)
                .array();
    }

    private static byte[] multiPictureIndex(int type, int size, int offset) {
        byte[] entries = ByteBuffer.allocate(32)
                .putInt(16, type)
                .putInt(20, size)
                .putInt(24, offset)
                .array();
        TiffDirectory index = new TiffDirectory(ByteOrder.BIG_ENDIAN);
        index.put(0xB002, new TiffDirectory.Values(TiffDirectory.UNDEFINED, entries));
        return index.serialise();
    }

    /** A PNG file with valid checksums and the data of one pixel. */
    static byte[] pngClaiming(int width, int height) throws IOException {
        ByteArrayOutputStream out = pngHeader(width, height);
        PngChunks.write(out, "IDAT", deflated(0, 1, 2, 3, 4));
        PngChunks.write(out, "IEND");
        return out.toByteArray();
    }

    private static ByteArrayOutputStream pngHeader(int width, int height) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PngChunks.writeSignature(out);
        PngChunks.write(
                out,
                "IHDR",
                ByteBuffer.allocate(13)
                        .putInt(width)
                        .putInt(height)
                        .put(new byte[] {8, 6})
                        .array());
        return out;
    }

    private static byte[] frameControl(int sequence, int width, int x) {
        return ByteBuffer.allocate(26)
                .putInt(sequence)
                .putInt(width)
                .putInt(1)
                .putInt(x)
                .put(25, (byte) 1)
                .array();
    }

    private static byte[] deflated(int... values) throws IOException {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < values.length; i++) {
            bytes[i] = (byte) values[i];
        }
        return deflated(bytes);
    }

    static byte[] deflated(byte[] plain) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(plain);
        }
        return bytes.toByteArray();
    }
}
