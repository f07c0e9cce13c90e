package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jlic.codec.image.Metadata.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Gathers metadata from the chunks of a PNG file. */
final class PngMetadata {
    /** Hints for decoders and old screens, which tell nothing about the picture. */
    private static final Set<String> HINTS = Set.of("acTL", "bKGD", "hIST", "iDOT", "sBIT", "sPLT", "vpAg", "orNT");

    /** ImageMagick and GIMP put these in text chunks, in hexadecimal. */
    private static final Set<String> RAW_PROFILES = Set.of("exif", "app1", "xmp", "icc", "icm", "iptc", "8bim");

    private final Findings findings;
    private final Map<String, byte[]> colour = new TreeMap<>();
    private final Map<String, byte[]> levels = new TreeMap<>();
    private final Map<String, byte[]> rawProfiles = new TreeMap<>();

    PngMetadata(Findings findings) {
        this.findings = findings;
    }

    static boolean wants(String type) {
        return !HINTS.contains(type);
    }

    void add(String type, Source chunk) throws IOException {
        byte[] data = findings.load(chunk);
        try {
            if (data.length == chunk.length()) {
                add(type, data);
            }
        } catch (IOException _) {
            findings.unusable(name(type));
        }
    }

    static String name(String type) {
        return switch (type) {
            case "iCCP" -> Kind.ICC.label();
            case "eXIf" -> Kind.EXIF.label();
            case "caBX" -> "content credentials (caBX chunk)";
            case "gmAP", "gdAT" -> "HDR gain map";
            default -> type + " chunk";
        };
    }

    private void add(String type, byte[] data) throws IOException {
        if (!PngColour.isWhole(type, data)) {
            throw new EOFException();
        }
        switch (type) {
            case "iCCP" -> findings.keep(Kind.ICC, findings.inflate(Bytes.from(data, afterZero(data, 0) + 1)));
            case "eXIf" -> findings.keep(Kind.EXIF, Exif.withoutPrefix(data));
            case "sRGB", "gAMA", "cHRM", "cICP" -> colour.putIfAbsent(type, data);
            case "mDCV", "cLLI" -> levels.putIfAbsent(type, data);
            // Their names in the drafts of the standard.
            case "mDCv", "cLLi" -> add(type.substring(0, 1) + type.substring(1).toUpperCase(Locale.ROOT), data);
            case "pHYs" -> {
                ByteBuffer in = Source.of(data).buffer(0, 9);
                Resolution.Unit unit = in.get(8) == 1 ? Resolution.Unit.METRE : Resolution.Unit.NONE;
                findings.keep(Kind.RESOLUTION, Resolution.block(unit, in.getInt(), in.getInt()));
            }
            case "tIME" -> findings.append(Kind.PNG_TEXT, PngText.entry(type, data));
            case "tEXt", "zTXt", "iTXt" -> addText(type, data);
            default -> findings.lost(name(type));
        }
    }

    /** Ends the gathering. A chunk made for the purpose has the first word over a raw profile. */
    Metadata metadata() {
        rawProfiles.forEach((name, block) -> {
            boolean xmp = Bytes.text(block).startsWith(JpegMetadata.XMP_PREFIX);
            switch (xmp ? "xmp" : name) {
                case "exif", "app1" -> findings.keep(Kind.EXIF, Exif.withoutPrefix(block));
                case "xmp" -> findings.keep(Kind.XMP, Bytes.from(block, xmp ? JpegMetadata.XMP_PREFIX.length() : 0));
                case "icc", "icm" -> findings.keep(Kind.ICC, block);
                default -> Iptc.read(block, findings);
            }
        });
        findings.keep(Kind.HDR, PngColour.pack(levels));
        boolean profiled = Profiles.isWhole(findings.metadata().block(Kind.ICC));
        findings.keep(Kind.PNG_COLOUR, PngColour.pack(PngColour.effective(colour, profiled)));
        return findings.metadata();
    }

    private void addText(String type, byte[] data) throws IOException {
        String keyword = PngText.keyword(data);
        String profile = keyword.startsWith(PngText.RAW_PROFILE)
                ? keyword.substring(PngText.RAW_PROFILE.length()).toLowerCase(Locale.ROOT)
                : "";
        if (keyword.equals(PngText.XMP)) {
            findings.keep(Kind.XMP, text(type, data));
        } else if (keyword.equalsIgnoreCase(PngText.COMMENT)) {
            byte[] text = text(type, data);
            findings.comment(Bytes.isUtf8(text) ? text : Bytes.text(text).getBytes(UTF_8));
        } else if (RAW_PROFILES.contains(profile)) {
            if (!rawProfiles.containsKey(profile)) {
                rawProfiles.put(profile, parseRawProfile(text(type, data)));
            }
        } else if (!keyword.isEmpty()) {
            findings.append(Kind.PNG_TEXT, PngText.entry(type, data));
        }
    }

    /** A name, a length, and that many bytes in hexadecimal. Some writers leave more behind them. */
    private static byte[] parseRawProfile(byte[] text) throws IOException {
        String[] lines = Bytes.text(text).split("\n", 4);
        try {
            int length = Integer.parseInt(lines[2].strip());
            return HexFormat.of().parseHex(lines[3].replaceAll("\\s", ""), 0, Math.multiplyExact(2, length));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException e) {
            throw new IOException(e);
        }
    }

    private byte[] text(String type, byte[] data) throws IOException {
        int start = afterZero(data, 0);
        boolean international = type.equals("iTXt");
        boolean deflated = international ? start < data.length && data[start] != 0 : type.equals("zTXt");
        int from = international ? afterZero(data, afterZero(data, start + 2)) : deflated ? start + 1 : start;
        return deflated ? findings.inflate(Bytes.from(data, from)) : Bytes.from(data, from);
    }

    private static int afterZero(byte[] data, int from) {
        int at = from;
        while (at < data.length && data[at] != 0) {
            at++;
        }
        return Math.min(at + 1, data.length);
    }
}
