package io.github.jlic.codec.image;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFEntry;
import io.github.jlic.codec.image.Metadata.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/** Writes uncompressed TIFF. The ImageIO writers need a file to seek in, and take no EXIF block. */
final class TiffWriter {
    private static final int STRIP_BYTES = 1 << 18;
    private static final int UNCOMPRESSED = 1;
    private static final int BLACK_IS_ZERO = 1;
    private static final int RGB = 2;
    private static final int STRAIGHT_ALPHA = 2;

    private TiffWriter() {}

    static void write(Picture picture, OutputStream out) throws IOException {
        // The strips follow the header, whose length does not depend on where they are.
        out.write(header(picture, header(picture, 0).length));
        RowBytes.writeAll(picture, out);
    }

    private static byte[] header(Picture picture, long firstStrip) throws IOException {
        PictureLayout layout = picture.layout();
        long rowBytes = (long) layout.width() * layout.bytesPerPixel();
        long rows = Math.max(1, Math.min(layout.height(), STRIP_BYTES / rowBytes));
        long[] offsets = new long[(int) ((layout.height() + rows - 1) / rows)];
        long[] counts = new long[offsets.length];
        Arrays.setAll(offsets, i -> firstStrip + i * rows * rowBytes);
        Arrays.setAll(counts, i -> Math.min(rows, layout.height() - i * rows) * rowBytes);
        int[] depths = new int[layout.channels()];
        Arrays.fill(depths, layout.depth());

        Metadata metadata = picture.metadata();
        List<Entry> tags =
                TiffTags.descriptive(TiffTags.parse(metadata.get(Kind.EXIF).orElse(new byte[0])));
        tags.add(new TIFFEntry(TIFF.TAG_IMAGE_WIDTH, TIFF.TYPE_LONG, layout.width()));
        tags.add(new TIFFEntry(TIFF.TAG_IMAGE_HEIGHT, TIFF.TYPE_LONG, layout.height()));
        tags.add(new TIFFEntry(TIFF.TAG_BITS_PER_SAMPLE, TIFF.TYPE_SHORT, depths));
        tags.add(new TIFFEntry(TIFF.TAG_COMPRESSION, TIFF.TYPE_SHORT, UNCOMPRESSED));
        tags.add(new TIFFEntry(
                TIFF.TAG_PHOTOMETRIC_INTERPRETATION, TIFF.TYPE_SHORT, layout.grey() ? BLACK_IS_ZERO : RGB));
        tags.add(new TIFFEntry(TIFF.TAG_SAMPLES_PER_PIXEL, TIFF.TYPE_SHORT, layout.channels()));
        tags.add(new TIFFEntry(TIFF.TAG_ROWS_PER_STRIP, TIFF.TYPE_LONG, rows));
        tags.add(new TIFFEntry(TIFF.TAG_STRIP_OFFSETS, TIFF.TYPE_LONG, offsets));
        tags.add(new TIFFEntry(TIFF.TAG_STRIP_BYTE_COUNTS, TIFF.TYPE_LONG, counts));
        if (layout.alpha()) {
            tags.add(new TIFFEntry(TIFF.TAG_EXTRA_SAMPLES, TIFF.TYPE_SHORT, STRAIGHT_ALPHA));
        }
        Profiles.of(picture).ifPresent(icc -> tags.add(new TIFFEntry(TIFF.TAG_ICC_PROFILE, TIFF.TYPE_UNDEFINED, icc)));
        metadata.get(Kind.XMP).ifPresent(xmp -> tags.add(new TIFFEntry(TIFF.TAG_XMP, TIFF.TYPE_BYTE, xmp)));
        return TiffTags.serialise(tags);
    }
}
