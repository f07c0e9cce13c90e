package io.github.jlic.codec.image;

import static io.github.jlic.codec.image.TiffDirectory.LONG;
import static io.github.jlic.codec.image.TiffDirectory.LONG8;
import static io.github.jlic.codec.image.TiffDirectory.SHORT;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The strips or tiles of a TIFF page. TwelveMonkeys misreads or refuses many mixes of bands, depth and colour, but is
 * sure of plain grey. So it is told that each plane is that, only wider, and the samples are sorted out here.
 */
final class TiffStorage {
    static final int UNCOMPRESSED = 1;

    private static final int OLD_JPEG = 6;
    private static final int JPEG = 7;
    private static final Set<Integer> FAX = Set.of(2, 3, 4);
    private static final Set<Integer> LZW_OR_DEFLATE = Set.of(5, 8, 32_946, 50_013);
    private static final int PACK_BITS = 32_773;
    private static final Map<Integer, String> OTHER_COMPRESSIONS = Map.of(
            34_661, "JBIG",
            34_712, "JPEG 2000",
            33_003, "JPEG 2000",
            33_005, "JPEG 2000",
            34_887, "LERC",
            34_925, "LZMA",
            50_000, "Zstandard",
            50_001, "WebP",
            50_002, "JPEG XL",
            52_546, "JPEG XL");

    /** Strips, tiles, and old JPEG's stream and three kinds of table. */
    private static final List<Integer> OFFSETS =
            List.of(TIFF.TAG_STRIP_OFFSETS, TIFF.TAG_TILE_OFFSETS, 513, 519, 520, 521);

    /** All that decoding needs: size, samples, strips, fax options, predictor, palette, tiles, inks, JPEG and YCbCr. */
    static final Set<Integer> TAGS = IntStream.of(
                    256, 257, 258, 259, 262, 266, 273, 277, 278, 279, 284, 292, 293, 317, 320, 322, 323, 324, 325, 332,
                    338, 339, 347, 512, 513, 514, 515, 519, 520, 521, 529, 530, 531, 532)
            .boxed()
            .collect(Collectors.toUnmodifiableSet());

    /** A 12-bit LZW code stands for at most 4096 bytes of 1-bit pixels; Deflate and PackBits shrink less. */
    private static final long MAX_PACKED_PIXELS_PER_BYTE = 4096 * 8;

    /** A tile may be larger than a small picture, up to this. */
    private static final int AMPLE_TILE_SIDE = 2048;

    private final Source source;
    private final TiffDirectory tags;
    private final int width;
    private final int height;
    private final int bands;
    private final int depth;
    private final int compression;
    private final int planes;
    private final int partWidth;
    private final int partHeight;
    private final int offsetsTag;
    private final int countsTag;

    TiffStorage(Source source, TiffDirectory tags) throws ImageException {
        this.source = source;
        this.tags = tags;
        width = positive(tags, TIFF.TAG_IMAGE_WIDTH, 0, "width");
        height = positive(tags, TIFF.TAG_IMAGE_HEIGHT, 0, "height");
        bands = positive(tags, TIFF.TAG_SAMPLES_PER_PIXEL, 1, "number of bands");
        depth = positive(tags, TIFF.TAG_BITS_PER_SAMPLE, 1, "depth");
        compression = positive(tags, TIFF.TAG_COMPRESSION, UNCOMPRESSED, "compression");
        planes = tags.number(TIFF.TAG_PLANAR_CONFIGURATION, 1) == 2 ? bands : 1;
        partWidth = positive(tags, TIFF.TAG_TILE_WIDTH, width, "tile width");
        long rows = tags.number(TIFF.TAG_ROWS_PER_STRIP, 0);
        partHeight = positive(tags, TIFF.TAG_TILE_HEIGTH, rows < 1 ? height : Math.min(rows, height), "tile height");
        boolean tiled = tags.has(TIFF.TAG_TILE_OFFSETS);
        offsetsTag = tiled ? TIFF.TAG_TILE_OFFSETS : TIFF.TAG_STRIP_OFFSETS;
        countsTag = tiled ? TIFF.TAG_TILE_BYTE_COUNTS : TIFF.TAG_STRIP_BYTE_COUNTS;
    }

    private static int positive(TiffDirectory tags, int tag, long absent, String name) throws ImageException {
        long value = tags.number(tag, absent);
        if (value < 1 || value > Integer.MAX_VALUE) {
            throw ImageKind.TIFF.damaged("its " + name + " is " + value);
        }
        return (int) value;
    }

    long pixels() {
        return (long) width * height;
    }

    int bands() {
        return bands;
    }

    int depth() {
        return depth;
    }

    boolean isFax() {
        return FAX.contains(compression);
    }

    boolean isJpeg() {
        return compression == JPEG;
    }

    /** Whether only {@link #image} can read it. */
    boolean needsLibrary() {
        return isFax() || compression == OLD_JPEG;
    }

    void requireReadable() throws IOException {
        long predictor = LZW_OR_DEFLATE.contains(compression) ? tags.number(TIFF.TAG_PREDICTOR, 1) : 1;
        if (!needsLibrary() && !isJpeg() && density() == Decoder.ANY_DENSITY) {
            throw TiffPage.unsupported(
                    OTHER_COMPRESSIONS.getOrDefault(compression, "type " + compression) + " compression");
        } else if (predictor > 2) {
            throw TiffPage.unsupported("predictor " + predictor);
        } else if (isJpeg() && depth != 8) {
            throw TiffPage.unsupported(depth + "-bit JPEG compression");
        } else if (partWidth > Math.max(2L * width, AMPLE_TILE_SIDE)
                || partHeight > Math.max(2L * height, AMPLE_TILE_SIDE)) {
            throw ImageKind.TIFF.damaged("its tiles are far larger than the picture");
        }
        ImageKind.TIFF.requireFits(width, height, bands * Math.ceilDiv(depth, 8), source.length() * density());
        long[] offsets = tags.numbers(offsetsTag);
        long[] counts = tags.numbers(countsTag);
        if (compression != OLD_JPEG && offsets.length < (long) partsPerPlane() * planes) {
            throw ImageKind.TIFF.damaged("it lacks strips or tiles");
        }
        for (int i = 0; i < Math.min(offsets.length, counts.length); i++) {
            if (offsets[i] == 0) {
                throw TiffPage.unsupported("strips or tiles left out (a sparse file)");
            }
            source.require(offsets[i], counts[i]);
        }
    }

    private long density() {
        boolean packed = LZW_OR_DEFLATE.contains(compression) || compression == PACK_BITS;
        return compression == UNCOMPRESSED ? 8 : packed ? MAX_PACKED_PIXELS_PER_BYTE : Decoder.ANY_DENSITY;
    }

    private int partsPerPlane() {
        return Math.ceilDiv(width, partWidth) * Math.ceilDiv(height, partHeight);
    }

    /** The page as the library sees it. */
    BufferedImage image() throws IOException {
        // It misreads YCbCr in tiles that overhang the picture.
        TiffDirectory whole = tags.only(_ -> true);
        if (tags.has(TIFF.TAG_TILE_WIDTH) && compression != OLD_JPEG) {
            whole.putNumbers(TIFF.TAG_IMAGE_WIDTH, LONG, (long) Math.ceilDiv(width, partWidth) * partWidth);
        }
        return decode(whole).getSubimage(0, 0, width, height);
    }

    /** The samples as they are stored, except that JPEG's {@code yCbCr} becomes RGB. */
    WritableRaster raster(boolean yCbCr) throws IOException {
        int type = depth > 8 ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE;
        WritableRaster raster;
        if (planes == 1 && depth % 8 == 0 && !isJpeg()) {
            DataBuffer samples = plane(0).getDataBuffer();
            raster = Raster.createInterleavedRaster(
                    samples,
                    width,
                    height,
                    width * bands,
                    bands,
                    IntStream.range(0, bands).toArray(),
                    null);
        } else if (yCbCr && planes > 1) {
            throw TiffPage.unsupported("YCbCr in JPEG planes");
        } else {
            raster = Raster.createInterleavedRaster(type, width, height, bands, null);
            for (int plane = 0; plane < planes; plane++) {
                WritableRaster target =
                        raster.createWritableChild(0, 0, width, height, 0, 0, planes == 1 ? null : new int[] {plane});
                if (isJpeg()) {
                    decodeJpeg(plane, yCbCr, target);
                } else {
                    unpack(plane(plane), target);
                }
            }
        }
        if (LZW_OR_DEFLATE.contains(compression) && tags.number(TIFF.TAG_PREDICTOR, 1) == 2) {
            addUpDifferences(raster);
        }
        return raster;
    }

    /** As grey of 16 bits if that is the depth, and otherwise as the bytes of each row. */
    private Raster plane(int plane) throws IOException {
        int unit = depth == 16 ? 16 : 8;
        long pixelBits = (long) depth * (bands / planes);
        TiffDirectory grey = tags.only(
                tag -> tag == TIFF.TAG_IMAGE_HEIGHT || tag == TIFF.TAG_COMPRESSION || tag == TIFF.TAG_FILL_ORDER);
        grey.putNumbers(TIFF.TAG_IMAGE_WIDTH, LONG, Math.ceilDiv(width * pixelBits, unit));
        grey.putNumbers(TIFF.TAG_BITS_PER_SAMPLE, SHORT, unit);
        grey.putNumbers(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, SHORT, TiffPage.BLACK_IS_ZERO);
        grey.putNumbers(TIFF.TAG_ROWS_PER_STRIP, LONG, partHeight);
        if (tags.has(TIFF.TAG_TILE_WIDTH)) {
            grey.putNumbers(TIFF.TAG_TILE_WIDTH, LONG, Math.ceilDiv(partWidth * pixelBits, unit));
            grey.putNumbers(TIFF.TAG_TILE_HEIGTH, LONG, partHeight);
        }
        for (int tag : List.of(offsetsTag, countsTag)) {
            long[] all = tags.numbers(tag);
            if (all.length >= (plane + 1) * partsPerPlane()) {
                grey.putNumbers(
                        tag,
                        offsetType(),
                        Arrays.copyOfRange(all, plane * partsPerPlane(), (plane + 1) * partsPerPlane()));
            }
        }
        return decode(grey).getRaster();
    }

    private void unpack(Raster packed, WritableRaster target) {
        int unit = packed.getSampleModel().getSampleSize(0);
        int[] units = new int[packed.getWidth()];
        int[] row = new int[width * target.getNumBands()];
        for (int y = 0; y < height; y++) {
            packed.getPixels(0, y, units.length, 1, units);
            for (int i = 0, next = 0, bits = 0, held = 0; i < row.length; i++) {
                for (; held < depth; held += unit) {
                    bits = bits << unit | units[next++];
                }
                held -= depth;
                row[i] = bits >> held & ((1 << depth) - 1);
            }
            target.setPixels(0, y, width, 1, row);
        }
    }

    private void addUpDifferences(WritableRaster raster) {
        int[] row = new int[width * bands];
        for (int y = 0; y < height; y++) {
            raster.getPixels(0, y, width, 1, row);
            for (int left = 0; left < width; left += partWidth) {
                for (int i = (left + 1) * bands; i < Math.min(width, left + partWidth) * bands; i++) {
                    row[i] = (row[i] + row[i - bands]) & ((1 << depth) - 1);
                }
            }
            raster.setPixels(0, y, width, 1, row);
        }
    }

    private void decodeJpeg(int plane, boolean yCbCr, WritableRaster target) throws IOException {
        byte[] tables = tags.bytes(TIFF.TAG_JPEG_TABLES);
        // Without their end marker.
        Source shared = Source.of(tables).slice(0, Math.max(0, tables.length - 2));
        long[] offsets = tags.numbers(offsetsTag);
        long[] counts = tags.numbers(countsTag);
        if (counts.length < offsets.length) {
            throw new EOFException();
        }
        int part = plane * partsPerPlane();
        for (int y = 0; y < height; y += partHeight) {
            for (int x = 0; x < width; x += partWidth, part++) {
                JpegStream jpeg =
                        new JpegStream(Source.join(List.of(shared, source.slice(offsets[part], counts[part]))));
                if (jpeg.components() != target.getNumBands()
                        || jpeg.width() < Math.min(partWidth, width - x)
                        || jpeg.height() < Math.min(partHeight, height - y)
                        || jpeg.width() > partWidth + 16
                        || jpeg.height() > Math.max(partHeight + 16, AMPLE_TILE_SIDE)) {
                    throw ImageKind.TIFF.damaged("a JPEG strip or tile does not fit its place");
                }
                target.setRect(x, y, jpeg.raster(jpeg.scans(), yCbCr));
            }
        }
    }

    private int offsetType() {
        return source.length() < Integer.MAX_VALUE ? LONG : LONG8;
    }

    /** Decodes a file of just that directory, followed by the whole of the real one. */
    private BufferedImage decode(TiffDirectory directory) throws IOException {
        byte[] header = moved(directory, moved(directory, 0).length);
        try (Decoder decoder = new Decoder(
                ImageKind.TIFF, Decoder.Maker.TWELVE_MONKEYS, Source.join(List.of(Source.of(header), source)))) {
            return decoder.readChecked();
        }
    }

    private byte[] moved(TiffDirectory directory, int distance) {
        TiffDirectory moved = directory.only(_ -> true);
        for (int tag : OFFSETS) {
            if (directory.has(tag)) {
                long[] offsets = directory.numbers(tag);
                Arrays.setAll(offsets, i -> offsets[i] == 0 ? 0 : offsets[i] + distance);
                moved.putNumbers(tag, offsetType(), offsets);
            }
        }
        return moved.serialise();
    }
}
