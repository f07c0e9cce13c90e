package io.github.jlic.codec.image;

import static io.github.jlic.codec.image.TiffDirectory.ENTRY_BYTES;

import com.twelvemonkeys.imageio.metadata.exif.EXIF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import io.github.jlic.codec.image.TiffDirectory.Nested;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The block of {@link Metadata.Kind#EXIF}. */
final class Exif {
    static final String PREFIX = "Exif\0\0";

    /** The tags of the first directory that tell about the picture and not about its storage. */
    static final Set<Integer> DESCRIPTIVE = Set.of(
            TIFF.TAG_DOCUMENT_NAME,
            TIFF.TAG_IMAGE_DESCRIPTION,
            TIFF.TAG_MAKE,
            TIFF.TAG_MODEL,
            TIFF.TAG_ORIENTATION,
            TIFF.TAG_X_RESOLUTION,
            TIFF.TAG_Y_RESOLUTION,
            TIFF.TAG_PAGE_NAME,
            TIFF.TAG_RESOLUTION_UNIT,
            TIFF.TAG_SOFTWARE,
            TIFF.TAG_DATE_TIME,
            TIFF.TAG_ARTIST,
            TIFF.TAG_HOST_COMPUTER,
            TIFF.TAG_COPYRIGHT,
            TIFF.TAG_EXIF_IFD,
            TIFF.TAG_GPS_IFD,
            // Windows' two ratings, title, comment, author, keywords and subject.
            18_246,
            18_249,
            40_091,
            40_092,
            40_093,
            40_094,
            40_095);

    /** Tags that measure or point into the whole picture, and makers' notes, which hide previews in many ways. */
    private static final Set<Integer> OF_THE_WHOLE = Set.of(
            EXIF.TAG_MAKER_NOTE,
            EXIF.TAG_PIXEL_X_DIMENSION,
            EXIF.TAG_PIXEL_Y_DIMENSION,
            EXIF.TAG_SUBJECT_AREA,
            EXIF.TAG_SUBJECT_LOCATION);

    /** From the exposure time to the last that the standard defines. Others are private, and could hold anything. */
    private static final int FIRST_STANDARD_TAG = 0x829A;

    private static final int LAST_STANDARD_TAG = 0xA500;

    private static final Map<Integer, Integer> AXIS_PAIRS = Map.of(
            TIFF.TAG_IMAGE_WIDTH, TIFF.TAG_IMAGE_HEIGHT,
            TIFF.TAG_X_RESOLUTION, TIFF.TAG_Y_RESOLUTION,
            EXIF.TAG_PIXEL_X_DIMENSION, EXIF.TAG_PIXEL_Y_DIMENSION,
            EXIF.TAG_FOCAL_PLANE_X_RESOLUTION, EXIF.TAG_FOCAL_PLANE_Y_RESOLUTION);

    private Exif() {}

    /** Only JPEG calls for the prefix, but some writers put it in PNG and WebP too. */
    static byte[] withoutPrefix(byte[] block) {
        return Bytes.text(block).startsWith("Exif\0") ? Bytes.from(block, PREFIX.length()) : block;
    }

    static boolean isUsable(byte[] block) {
        String text = Bytes.text(block);
        return block.length >= 8 && (text.startsWith("II*\0") || text.startsWith("MM\0*"));
    }

    /** Written anew from the tags that hold no image, so that no byte of a thumbnail remains. */
    static byte[] forRegion(byte[] block) {
        TiffDirectory main = TiffParser.firstDirectory(block).only(DESCRIPTIVE::contains);
        main.nested(TIFF.TAG_EXIF_IFD)
                .map(details -> details.only(tag -> tag >= FIRST_STANDARD_TAG
                        && tag <= LAST_STANDARD_TAG
                        && tag != TIFF.TAG_PHOTOSHOP
                        && !OF_THE_WHOLE.contains(tag)))
                .ifPresent(details -> main.put(TIFF.TAG_EXIF_IFD, new Nested(details)));
        return main.serialise();
    }

    /** From 1, which is upright, to 8. */
    static int orientation(byte[] block) {
        ByteBuffer tiff = wrap(block);
        Integer entry = block.length < 8 ? null : entries(tiff, tiff.getInt(4)).get(TIFF.TAG_ORIENTATION);
        int value = entry == null ? 1 : isWide(tiff, entry) ? tiff.getInt(entry + 8) : tiff.getChar(entry + 8);
        return value >= 1 && value <= 8 ? value : 1;
    }

    /** For the picture once it is turned. The bytes stay where they are, since moving them would break makers' notes. */
    static byte[] upright(byte[] block, boolean transposed) {
        byte[] edited = block.clone();
        ByteBuffer tiff = wrap(edited);
        int directory = tiff.getInt(4);
        Map<Integer, Integer> entries = entries(tiff, directory);
        Integer orientation = entries.get(TIFF.TAG_ORIENTATION);
        if (orientation == null) {
            return block;
        }
        int link = directory + 2 + ENTRY_BYTES * tiff.getChar(directory);
        if (link <= block.length - 4) {
            // The next directory is a thumbnail, which would now show sideways.
            tiff.putInt(link, 0);
        }
        if (isWide(tiff, orientation)) {
            tiff.putInt(orientation + 8, 1);
        } else {
            tiff.putShort(orientation + 8, (short) 1);
        }
        if (transposed) {
            Integer details = entries.get(TIFF.TAG_EXIF_IFD);
            if (details != null) {
                entries(tiff, tiff.getInt(details + 8)).forEach(entries::putIfAbsent);
            }
            AXIS_PAIRS.forEach((x, y) -> {
                Integer across = entries.get(x);
                Integer down = entries.get(y);
                if (across != null && down != null) {
                    tiff.put(across + 2, block, down + 2, ENTRY_BYTES - 2);
                    tiff.put(down + 2, block, across + 2, ENTRY_BYTES - 2);
                }
            });
        }
        return edited;
    }

    private static ByteBuffer wrap(byte[] block) {
        boolean intel = block.length > 0 && block[0] == 'I';
        return ByteBuffer.wrap(block).order(intel ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    }

    private static boolean isWide(ByteBuffer tiff, int entry) {
        return tiff.getChar(entry + 2) == TiffDirectory.LONG;
    }

    /** Where the entry of each tag lies, as far as the directory is within the block. */
    private static Map<Integer, Integer> entries(ByteBuffer tiff, int directory) {
        Map<Integer, Integer> entries = new HashMap<>();
        if (directory >= 8 && directory <= tiff.limit() - 2) {
            int count = Math.min(tiff.getChar(directory), (tiff.limit() - directory - 2) / ENTRY_BYTES);
            for (int i = 0; i < count; i++) {
                int entry = directory + 2 + i * ENTRY_BYTES;
                entries.putIfAbsent((int) tiff.getChar(entry), entry);
            }
        }
        return entries;
    }
}
