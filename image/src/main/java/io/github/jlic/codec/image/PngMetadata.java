package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.jlic.codec.image.Metadata.Kind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.InflaterInputStream;

/** Gathers metadata from the chunks of a PNG file. */
final class PngMetadata {
    private static final Set<String> TYPES = Set.of("iCCP", "eXIf", "sRGB", "gAMA", "cHRM", "cICP");
    private static final Set<String> TEXT_TYPES = Set.of("tEXt", "zTXt", "iTXt");
    private static final int MAX_KEYWORD_BYTES = 80;

    private static final int MAX_INFLATED_BYTES = 64 << 20;

    /** ImageMagick and GIMP put these in text chunks, in hexadecimal. */
    private static final Map<String, Kind> RAW_PROFILES = Map.of(
            "Raw profile type exif", Kind.EXIF,
            "Raw profile type APP1", Kind.EXIF,
            "Raw profile type xmp", Kind.XMP);

    private final Map<String, byte[]> colour = new TreeMap<>();
    private Metadata metadata = Metadata.NONE;

    /** Whether the chunk whose data starts there holds metadata. Other chunks may be damaged without harm. */
    static boolean wants(String type, Source source, long start) throws IOException {
        if (!TEXT_TYPES.contains(type)) {
            return TYPES.contains(type);
        }
        String keyword = source.text(start, MAX_KEYWORD_BYTES).split("\0", 2)[0];
        return keyword.equals(PngChunks.XMP_KEYWORD) || RAW_PROFILES.containsKey(keyword);
    }

    void add(String type, byte[] data) throws IOException {
        switch (type) {
            case "iCCP" -> metadata = metadata.with(Kind.ICC, inflate(data, afterZero(data, 0) + 1));
            case "eXIf" -> metadata = metadata.with(Kind.EXIF, Exif.withoutPrefix(data));
            case "tEXt", "zTXt", "iTXt" -> addText(type, data);
            default -> colour.put(type, data);
        }
    }

    Metadata metadata() {
        boolean profiled = metadata.kinds().contains(Kind.ICC);
        return metadata.with(Kind.PNG_COLOUR, PngColour.pack(colour, profiled));
    }

    private void addText(String type, byte[] data) throws IOException {
        int start = afterZero(data, 0);
        String keyword = new String(data, 0, Math.max(0, start - 1), ISO_8859_1);
        Kind raw = RAW_PROFILES.get(keyword);
        if (keyword.equals(PngChunks.XMP_KEYWORD)) {
            metadata = metadata.with(Kind.XMP, text(type, data, start));
        } else if (raw != null && !metadata.kinds().contains(raw)) {
            // A name and a length come before the digits.
            String[] fields =
                    new String(text(type, data, start), ISO_8859_1).strip().split("\\s+", 3);
            byte[] block = HexFormat.of().parseHex(fields[fields.length - 1].replaceAll("\\s", ""));
            metadata = metadata.with(raw, raw == Kind.EXIF ? Exif.withoutPrefix(block) : block);
        }
    }

    private static byte[] text(String type, byte[] data, int start) throws IOException {
        boolean international = type.equals("iTXt");
        boolean deflated = international ? data[start] != 0 : type.equals("zTXt");
        int from = international ? afterZero(data, afterZero(data, start + 2)) : deflated ? start + 1 : start;
        return deflated ? inflate(data, from) : Arrays.copyOfRange(data, from, data.length);
    }

    private static int afterZero(byte[] data, int from) {
        int at = from;
        while (at < data.length && data[at] != 0) {
            at++;
        }
        return Math.min(at + 1, data.length);
    }

    private static byte[] inflate(byte[] data, int from) throws IOException {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(data, from, data.length - from))) {
            byte[] inflated = in.readNBytes(MAX_INFLATED_BYTES);
            if (in.read() != -1) {
                throw new ImageException(ImageException.Reason.TOO_LARGE, "its metadata is past the limit of 64 MiB");
            }
            return inflated;
        }
    }
}
