package io.github.jlic.codec.image;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Set;

/** The block of {@link Metadata.Kind#PNG_TEXT}. Compressed text stays so, and cannot swell. */
final class PngText {
    static final Set<String> TYPES = Set.of("tEXt", "zTXt", "iTXt", "tIME");
    static final String COMMENT = "Comment";
    static final String XMP = "XML:com.adobe.xmp";
    static final String RAW_PROFILE = "Raw profile type ";

    private static final Set<String> STANDARD_KEYWORDS = Set.of(
            "Title",
            "Author",
            "Description",
            "Copyright",
            "Creation Time",
            "Software",
            "Disclaimer",
            "Warning",
            "Source");

    /** Under other keywords, editors store previews and whole documents, but not in so few bytes. */
    private static final int MAX_HARMLESS_BYTES = 200;

    private PngText() {}

    static byte[] entry(String type, byte[] data) {
        return Entries.pack(Bytes.join(Bytes.of(type), data));
    }

    static String keyword(byte[] data) {
        return Bytes.text(Arrays.copyOf(data, Math.min(data.length, 80))).split("\0", 2)[0];
    }

    static byte[] forRegion(byte[] block) {
        return Entries.filter(
                block,
                entry -> entry.length <= MAX_HARMLESS_BYTES
                        || STANDARD_KEYWORDS.contains(keyword(Bytes.from(entry, 4))));
    }

    /** ImageMagick repeats EXIF tags as text, and would turn the picture again. */
    static byte[] upright(byte[] block) {
        return Entries.filter(block, entry -> !keyword(Bytes.from(entry, 4)).equals("exif:Orientation"));
    }

    static void write(byte[] block, OutputStream out) throws IOException {
        for (byte[] entry : Entries.unpack(block)) {
            String type = Bytes.text(Arrays.copyOf(entry, 4));
            if (TYPES.contains(type)) {
                PngChunks.write(out, type, Bytes.from(entry, 4));
            }
        }
    }

    /** Writes text as UTF-8 where it is that and more than ASCII, and otherwise as Latin-1. */
    static void write(String keyword, byte[] text, OutputStream out) throws IOException {
        byte[] clean = Bytes.of(Bytes.text(text).replace("\0", ""));
        boolean unicode = Bytes.isUtf8(clean) && Bytes.text(clean).chars().anyMatch(c -> c > 0x7F);
        PngChunks.write(out, unicode ? "iTXt" : "tEXt", Bytes.of(keyword), new byte[unicode ? 5 : 1], clean);
    }
}
