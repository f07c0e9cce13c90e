package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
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
    private long inflatable = MAX_BYTES;

    /** Keeps the first block of a kind. */
    void keep(Kind kind, byte[] block) {
        if (!blocks.containsKey(kind)) {
            append(kind, block);
        }
    }

    void comment(byte[] text) {
        if (text.length > 0) {
            append(Kind.COMMENTS, Entries.pack(text));
        }
    }

    /** Takes a block back. It is empty if there was none. */
    byte[] remove(Kind kind) {
        byte[] block = Bytes.join(blocks.getOrDefault(kind, List.of()));
        blocks.remove(kind);
        return block;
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

    /** The content of a zlib stream; none if it is too much. All streams share one limit, which bounds the time. */
    byte[] inflate(byte[] deflated) throws IOException {
        ByteArrayOutputStream inflated = new ByteArrayOutputStream();
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(deflated))) {
            byte[] part = new byte[1 << 12];
            for (int count = in.read(part); count >= 0; count = in.read(part)) {
                inflatable -= count;
                if (inflatable < 0) {
                    lost(TOO_MUCH);
                    return new byte[0];
                }
                inflated.write(part, 0, count);
            }
        }
        return inflated.toByteArray();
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
