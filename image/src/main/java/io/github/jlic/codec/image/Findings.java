package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.InflaterInputStream;

/** What a file holds beside its pixels: the metadata that is kept, within a limit, and notes on the rest. */
final class Findings {
    /** For all the metadata of a picture. Blocks are copied a few times on their way, hence the share of the heap. */
    static final int MAX_BYTES = (int) Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

    private static final int MAX_NOTES = 20;
    private static final String TOO_MUCH = "metadata past the limit of " + (MAX_BYTES >> 20) + " MiB";

    private final Map<Kind, List<byte[]>> blocks = new EnumMap<>(Kind.class);
    private final Set<String> notes = new LinkedHashSet<>();
    private long allowance = MAX_BYTES;

    /** Keeps the first block of a kind. */
    void keep(Kind kind, byte[] block) {
        if (!blocks.containsKey(kind)) {
            append(kind, block);
        }
    }

    /** Adds to the block of a kind. */
    void append(Kind kind, byte[] part) {
        if (part.length > 0 && admits(part.length)) {
            allowance -= part.length;
            blocks.computeIfAbsent(kind, _ -> new ArrayList<>()).add(part);
        }
    }

    /** Bytes that are metadata; none if they are too many. */
    byte[] load(Source part) throws IOException {
        return admits(part.length()) ? part.bytes(0, part.length()) : new byte[0];
    }

    /** The content of a zlib stream; none if it is too much, which also uses up the limit, and so bounds the time. */
    byte[] inflate(byte[] deflated) throws IOException {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(deflated))) {
            byte[] inflated = in.readNBytes((int) (allowance / 2) + 1);
            boolean whole = inflated.length <= allowance / 2;
            allowance = Math.max(0, allowance - inflated.length);
            if (!whole) {
                lost(TOO_MUCH);
            }
            return whole ? inflated : new byte[0];
        }
    }

    private boolean admits(long bytes) {
        if (bytes > allowance) {
            lost(TOO_MUCH);
        }
        return bytes <= allowance;
    }

    /** Notes something that a picture has no place for. */
    void lost(String what) {
        note("its " + what + " cannot be kept");
    }

    /** Notes metadata that makes no sense. */
    void unusable(String what) {
        note("its " + what + " is damaged, so it was left out");
    }

    void note(String line) {
        if (notes.size() < MAX_NOTES) {
            notes.add(line);
        }
    }

    Metadata metadata() {
        Metadata metadata = Metadata.NONE;
        for (var block : blocks.entrySet()) {
            metadata = metadata.with(block.getKey(), Bytes.join(block.getValue()));
        }
        return metadata;
    }

    List<String> notes() {
        return List.copyOf(notes);
    }
}
