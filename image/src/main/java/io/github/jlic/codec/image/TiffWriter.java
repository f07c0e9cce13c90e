package io.github.jlic.codec.image;

import static io.github.jlic.codec.image.TiffDirectory.LONG;
import static io.github.jlic.codec.image.TiffDirectory.SHORT;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import io.github.jlic.codec.image.Metadata.Kind;
import io.github.jlic.codec.image.TiffDirectory.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes uncompressed TIFF. The ImageIO writers need a file to seek in, and take no EXIF block. */
final class TiffWriter {
    private static final int STRIP_BYTES = 1 << 18;

    private TiffWriter() {}

    static void write(Picture picture, OutputStream out) throws IOException {
        // The strips follow the header, whose length does not depend on where they are.
        out.write(header(picture, header(picture, 0).length));
        RowBytes.writeAll(picture, out, order(picture));
    }

    /** That of the EXIF block, since some of its values depend on it in ways that their type does not tell. */
    private static ByteOrder order(Picture picture) {
        return TiffParser.firstDirectory(picture.metadata().block(Kind.EXIF)).order();
    }

    private static byte[] header(Picture picture, long firstStrip) {
        PictureLayout layout = picture.layout();
        long rowBytes = (long) layout.width() * layout.bytesPerPixel();
        long rows = Math.clamp(STRIP_BYTES / rowBytes, 1, layout.height());
        long[] offsets = new long[(int) Math.ceilDiv(layout.height(), rows)];
        long[] counts = new long[offsets.length];
        Arrays.setAll(offsets, i -> firstStrip + i * rows * rowBytes);
        Arrays.setAll(counts, i -> Math.min(rows, layout.height() - i * rows) * rowBytes);
        long[] depths = new long[layout.channels()];
        Arrays.fill(depths, layout.depth());

        Metadata metadata = picture.metadata();
        TiffDirectory tags =
                TiffParser.firstDirectory(metadata.block(Kind.EXIF)).only(Exif.DESCRIPTIVE::contains);
        tags.putNumbers(TIFF.TAG_IMAGE_WIDTH, LONG, layout.width());
        tags.putNumbers(TIFF.TAG_IMAGE_HEIGHT, LONG, layout.height());
        tags.putNumbers(TIFF.TAG_BITS_PER_SAMPLE, SHORT, depths);
        tags.putNumbers(TIFF.TAG_COMPRESSION, SHORT, TiffStorage.UNCOMPRESSED);
        tags.putNumbers(
                TIFF.TAG_PHOTOMETRIC_INTERPRETATION, SHORT, layout.grey() ? TiffPage.BLACK_IS_ZERO : TiffPage.RGB);
        tags.putNumbers(TIFF.TAG_SAMPLES_PER_PIXEL, SHORT, layout.channels());
        tags.putNumbers(TIFF.TAG_ROWS_PER_STRIP, LONG, rows);
        tags.putNumbers(TIFF.TAG_STRIP_OFFSETS, LONG, offsets);
        tags.putNumbers(TIFF.TAG_STRIP_BYTE_COUNTS, LONG, counts);
        if (layout.alpha()) {
            tags.putNumbers(TIFF.TAG_EXTRA_SAMPLES, SHORT, TiffPage.STRAIGHT_ALPHA);
        }
        Profiles.of(picture).ifPresent(icc -> tags.put(TIFF.TAG_ICC_PROFILE, new Values(TiffDirectory.UNDEFINED, icc)));
        metadata.get(Kind.XMP).ifPresent(xmp -> tags.put(TIFF.TAG_XMP, new Values(TiffDirectory.BYTE, xmp)));
        metadata.get(Kind.IPTC).ifPresent(iptc -> tags.put(TIFF.TAG_IPTC, new Values(TiffDirectory.UNDEFINED, iptc)));
        Resolution.of(metadata).ifPresent(resolution -> resolution.putInto(tags));
        tags.putValuesOf(GeoTags.parse(metadata.block(Kind.GEOTIFF)));
        return tags.serialise();
    }
}
