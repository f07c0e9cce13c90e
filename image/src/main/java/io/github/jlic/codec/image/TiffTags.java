package io.github.jlic.codec.image;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.IFD;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFEntry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Moves tags between an EXIF block and a TIFF file, which has them among its own. */
final class TiffTags {
    /** The tags of the first directory that tell about the picture and not about its storage. */
    private static final Set<Integer> DESCRIPTIVE = Set.of(
            TIFF.TAG_DOCUMENT_NAME,
            TIFF.TAG_IMAGE_DESCRIPTION,
            TIFF.TAG_MAKE,
            TIFF.TAG_MODEL,
            TIFF.TAG_ORIENTATION,
            TIFF.TAG_X_RESOLUTION,
            TIFF.TAG_Y_RESOLUTION,
            TIFF.TAG_RESOLUTION_UNIT,
            TIFF.TAG_SOFTWARE,
            TIFF.TAG_DATE_TIME,
            TIFF.TAG_ARTIST,
            TIFF.TAG_HOST_COMPUTER,
            TIFF.TAG_COPYRIGHT,
            TIFF.TAG_EXIF_IFD,
            TIFF.TAG_GPS_IFD);

    private static final Set<Integer> POINTERS = Set.of(TIFF.TAG_EXIF_IFD, TIFF.TAG_GPS_IFD, TIFF.TAG_INTEROP_IFD);

    private TiffTags() {}

    /** The first directory of a block, which is empty if the block makes no sense. */
    static Directory parse(byte[] block) {
        try {
            return ((CompoundDirectory) new TIFFReader().read(Source.of(block).stream())).getDirectory(0);
        } catch (IOException | RuntimeException malformed) {
            return new IFD(List.of());
        }
    }

    static List<Entry> descriptive(Directory directory) {
        List<Entry> entries = intact(directory);
        entries.removeIf(entry -> !DESCRIPTIVE.contains(entry.getIdentifier()));
        return entries;
    }

    /** The reader leaves an exception as the value of a tag that it cannot read, and a number for such a directory. */
    private static List<Entry> intact(Directory directory) {
        List<Entry> entries = new ArrayList<>();
        for (Entry entry : directory) {
            int tag = (Integer) entry.getIdentifier();
            if (entry.getValue() instanceof Directory inner) {
                entries.add(new TIFFEntry(tag, TIFF.TYPE_LONG, new IFD(intact(inner))));
            } else if (!(entry.getValue() instanceof Exception) && !POINTERS.contains(tag)) {
                entries.add(entry);
            }
        }
        return entries;
    }

    /** A big-endian TIFF header and one directory. */
    static byte[] serialise(List<Entry> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            new TIFFWriter().write(entries, out);
        }
        return bytes.toByteArray();
    }
}
