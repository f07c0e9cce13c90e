package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import io.github.jlic.codec.image.Metadata.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/** A TIFF file of one or more pages. */
final class TiffFile implements ImageFile {
    private static final int REDUCED_OR_MASK = 0b101;
    private static final int DNG_VERSION = 50_706;
    private static final int UNCOMPRESSED = 1;
    private static final List<Long> LZW_DEFLATE_OR_PACKBITS = List.of(5L, 8L, 32_946L, 32_773L);

    /** A 12-bit LZW code stands for at most 4096 bytes of 1-bit pixels; the other two shrink less. */
    private static final long MAX_PACKED_PIXELS_PER_BYTE = 4096 * 8;

    private final Source source;
    private final CompoundDirectory directories;
    private final List<Integer> pages = new ArrayList<>();

    TiffFile(Source source) throws IOException {
        this.source = source;
        directories = (CompoundDirectory) new TIFFReader().read(source.stream());
        if (directories.directoryCount() == 0) {
            throw new EOFException();
        }
        for (int i = 0; i < directories.directoryCount(); i++) {
            if ((number(directories.getDirectory(i), TIFF.TAG_SUBFILE_TYPE, 0) & REDUCED_OR_MASK) == 0) {
                pages.add(i);
            }
        }
        // Raw files are TIFF files whose first image is a small preview.
        Directory first = directories.getDirectory(0);
        boolean preview = !pages.contains(0) && first.getEntryById(TIFF.TAG_SUB_IFD) != null;
        if (preview || first.getEntryById(DNG_VERSION) != null) {
            throw ImageKind.unsupported("a camera raw file");
        }
        if (pages.isEmpty()) {
            pages.add(0);
        }
    }

    @Override
    public int frames() {
        return pages.size();
    }

    @Override
    public long pixels(int frame) {
        Directory page = directories.getDirectory(pages.get(frame));
        return number(page, TIFF.TAG_IMAGE_WIDTH, 0) * number(page, TIFF.TAG_IMAGE_HEIGHT, 0);
    }

    @Override
    public Picture read(int frame) throws IOException {
        Directory page = directories.getDirectory(pages.get(frame));
        for (Entry entry : page) {
            if (entry.getValue() instanceof EOFException cutOff) {
                throw cutOff;
            }
        }
        requirePresent(numbers(page, TIFF.TAG_STRIP_OFFSETS), numbers(page, TIFF.TAG_STRIP_BYTE_COUNTS));
        requirePresent(numbers(page, TIFF.TAG_TILE_OFFSETS), numbers(page, TIFF.TAG_TILE_BYTE_COUNTS));
        long compression = number(page, TIFF.TAG_COMPRESSION, UNCOMPRESSED);
        long density = compression == UNCOMPRESSED
                ? 8
                : LZW_DEFLATE_OR_PACKBITS.contains(compression) ? MAX_PACKED_PIXELS_PER_BYTE : Decoder.ANY_DENSITY;
        Metadata metadata = Metadata.NONE
                .with(Kind.ICC, bytes(page, TIFF.TAG_ICC_PROFILE))
                .with(Kind.XMP, bytes(page, TIFF.TAG_XMP))
                .with(Kind.EXIF, exif(page));
        try (Decoder decoder = new Decoder(ImageKind.TIFF, source)) {
            return FromImage.convert(decoder.read(pages.get(frame), density), metadata);
        }
    }

    private void requirePresent(long[] offsets, long[] counts) throws EOFException {
        for (int i = 0; i < Math.min(offsets.length, counts.length); i++) {
            source.require(offsets[i], counts[i]);
        }
    }

    private static byte[] exif(Directory page) throws IOException {
        List<Entry> entries = TiffTags.descriptive(page);
        if (number(page, TIFF.TAG_ORIENTATION, 1) == 1) {
            entries.remove(page.getEntryById(TIFF.TAG_ORIENTATION));
        }
        return entries.isEmpty() ? new byte[0] : TiffTags.serialise(entries);
    }

    private static byte[] bytes(Directory directory, int tag) {
        Entry entry = directory.getEntryById(tag);
        Object value = entry == null ? "" : entry.getValue();
        return value instanceof byte[] bytes
                ? bytes
                : value instanceof String text ? text.getBytes(UTF_8) : new byte[0];
    }

    private static long number(Directory directory, int tag, long absent) {
        long[] numbers = numbers(directory, tag);
        return numbers.length == 0 ? absent : numbers[0];
    }

    private static long[] numbers(Directory directory, int tag) {
        Entry entry = directory.getEntryById(tag);
        if (entry == null) {
            return new long[0];
        } else if (entry.getValue() instanceof Number number) {
            return new long[] {number.longValue()};
        }
        long[] numbers = new long[entry.valueCount()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = Array.getLong(entry.getValue(), i);
        }
        return numbers;
    }
}
