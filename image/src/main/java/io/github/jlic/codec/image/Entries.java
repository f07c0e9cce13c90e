package io.github.jlic.codec.image;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Blocks of metadata that are lists: each entry follows its length, in four bytes. */
final class Entries {
    private Entries() {}

    static byte[] pack(byte[] entry) {
        return ByteBuffer.allocate(4 + entry.length)
                .putInt(entry.length)
                .put(entry)
                .array();
    }

    /** The entries up to the first that makes no sense. */
    static List<byte[]> unpack(byte[] block) {
        List<byte[]> entries = new ArrayList<>();
        ByteBuffer in = ByteBuffer.wrap(block);
        while (in.remaining() >= 4) {
            int length = in.getInt();
            if (length < 0 || length > in.remaining()) {
                break;
            }
            entries.add(new byte[length]);
            in.get(entries.getLast());
        }
        return entries;
    }

    static byte[] filter(byte[] block, Predicate<byte[]> kept) {
        return Bytes.join(unpack(block).stream().filter(kept).map(Entries::pack).toList());
    }
}
