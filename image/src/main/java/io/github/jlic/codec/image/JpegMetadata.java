package io.github.jlic.codec.image;

import io.github.jlic.codec.image.JpegStream.Segment;
import io.github.jlic.codec.image.Metadata.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Gathers metadata from the segments of a JPEG file. */
final class JpegMetadata {
    static final int APP1 = 0xE1;
    static final int APP2 = 0xE2;
    static final int APP13 = 0xED;
    static final String ICC_PREFIX = "ICC_PROFILE\0";
    static final String XMP_PREFIX = "http://ns.adobe.com/xap/1.0/\0";
    static final String PHOTOSHOP_PREFIX = "Photoshop 3.0\0";
    static final String MPO_PREFIX = "MPF\0";

    private static final String XMP_EXTENSION_PREFIX = "http://ns.adobe.com/xmp/extension/\0";
    private static final int XMP_EXTENSION_OFFSET = XMP_EXTENSION_PREFIX.length() + 36;
    private static final int JFIF_BYTES = 12;

    /** Segments about how the file is stored, with a thumbnail, or about a trailer, which has its own note. */
    private static final List<String> OF_THE_FILE =
            List.of("JFIF", "JFXX", "AVI1", "Adobe", "Ducky", MPO_PREFIX, "urn:iso:std:iso:ts:21496");

    private final Findings findings;
    private final Map<Integer, Source> profileParts = new TreeMap<>();
    private final Map<Integer, Source> xmpParts = new TreeMap<>();
    private final List<Source> photoshopParts = new ArrayList<>();
    private byte[] xmp = new byte[0];

    private JpegMetadata(Findings findings) {
        this.findings = findings;
    }

    static void read(List<Segment> segments, Source trailer, Findings findings) throws IOException {
        JpegMetadata found = new JpegMetadata(findings);
        for (Segment segment : segments) {
            found.add(segment.marker(), segment.data());
        }
        byte[] profile = findings.load(Source.join(List.copyOf(found.profileParts.values())));
        if (profile.length == 0 && !found.profileParts.isEmpty()) {
            findings.unusable(Kind.ICC.label());
        }
        findings.keep(Kind.ICC, profile);
        Iptc.read(findings.load(Source.join(found.photoshopParts)), findings);
        byte[] xmp = Xmp.merge(found.xmp, findings.load(Source.join(List.copyOf(found.xmpParts.values()))));
        Trailer.note(trailer, xmp, findings);
        byte[] current = Xmp.withoutAttachments(xmp);
        if (current.length == 0 && xmp.length > 0) {
            findings.unusable(Kind.XMP.label());
        }
        findings.keep(Kind.XMP, current);
    }

    private void add(int marker, Source data) throws IOException {
        String name = data.text(0, 40);
        if (marker == JpegStream.COMMENT) {
            findings.comment(findings.load(data));
        } else if (name.startsWith("JFIF\0") && data.length() >= JFIF_BYTES) {
            ByteBuffer jfif = data.buffer(7, 5);
            findings.keep(
                    Kind.RESOLUTION,
                    Resolution.block(Resolution.Unit.numbered(jfif.get()), jfif.getChar(), jfif.getChar()));
        } else if (marker == APP1 && name.startsWith("Exif\0")) {
            findings.keep(Kind.EXIF, Exif.withoutPrefix(findings.load(data)));
        } else if (name.startsWith(XMP_PREFIX) && xmp.length == 0) {
            xmp = findings.load(data.from(XMP_PREFIX.length()));
        } else if (name.startsWith(XMP_EXTENSION_PREFIX) && data.length() >= XMP_EXTENSION_OFFSET + 4) {
            xmpParts.put(data.buffer(XMP_EXTENSION_OFFSET, 4).getInt(), data.from(XMP_EXTENSION_OFFSET + 4));
        } else if (name.startsWith(ICC_PREFIX) && data.length() >= ICC_PREFIX.length() + 2) {
            profileParts.putIfAbsent((int) name.charAt(ICC_PREFIX.length()), data.from(ICC_PREFIX.length() + 2));
        } else if (name.startsWith(PHOTOSHOP_PREFIX)) {
            photoshopParts.add(data.from(PHOTOSHOP_PREFIX.length()));
        } else if (name.startsWith("JP") && marker == JpegStream.APP0 + 11) {
            findings.lost("JUMBF data, such as content credentials,");
        } else if (OF_THE_FILE.stream().noneMatch(name::startsWith)
                && name.chars().anyMatch(c -> c != 0)) {
            findings.lost("APP" + (marker - JpegStream.APP0) + " segment");
        }
    }
}
