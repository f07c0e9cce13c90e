package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Small edits to an XMP packet that leave all its other bytes as they are. */
final class Xmp {
    private static final String END = "</rdf:RDF>";

    private Xmp() {}

    static byte[] upright(byte[] packet) {
        return new String(packet, ISO_8859_1)
                .replaceAll("(tiff:Orientation(?:\\s*=\\s*[\"']|>\\s*))[2-8]", "$11")
                .getBytes(ISO_8859_1);
    }

    /** Joins the two packets that JPEG makes of one that is too large for a segment. */
    static byte[] merge(byte[] main, byte[] extension) {
        String packet = new String(main, ISO_8859_1);
        String more = new String(extension, ISO_8859_1);
        int at = packet.lastIndexOf(END);
        int from = more.indexOf("<rdf:Description");
        int to = more.lastIndexOf(END);
        if (at < 0 || from < 0 || to < from) {
            return main;
        }
        return (packet.substring(0, at) + more.substring(from, to) + packet.substring(at)).getBytes(ISO_8859_1);
    }
}
