package io.github.jlic.codec.image;

import java.io.IOException;

/** What follows the end of an image in its file. Phones put videos, gain maps and depth maps there. */
final class Trailer {
    static final String NO_END = "it has no end marker, but all its pixels are there";

    private static final int SEARCHED_BYTES = Findings.MAX_BYTES / 4;

    private Trailer() {}

    /** Names what a trailer holds, unless it is padding. The file's XMP helps to tell. */
    static void note(Source trailer, byte[] xmp, Findings findings) throws IOException {
        String content = trailer.text(0, SEARCHED_BYTES);
        if (trailer.length() == content.length() && content.chars().allMatch(c -> c <= ' ' || c == 0xFF)) {
            return;
        }
        String said = Bytes.text(xmp) + content;
        boolean video = said.contains("ftypmp4")
                || said.contains("ftypisom")
                || said.contains("ftypqt")
                || said.contains("video/mp4");
        boolean gainMap = said.contains("hdr-gain-map") || said.contains("HDRGainMap") || said.contains("iso:ts:21496");
        String what = video && gainMap
                ? "HDR gain map and appended video"
                : video ? "appended video" : gainMap ? "HDR gain map" : other(content, trailer.length());
        findings.lost(what);
    }

    private static String other(String content, long bytes) {
        return content.contains("\u00FF\u00D8\u00FF")
                ? "appended preview or depth map"
                : "appended data (" + bytes + " bytes)";
    }
}
