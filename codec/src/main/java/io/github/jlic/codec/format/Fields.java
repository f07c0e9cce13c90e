package io.github.jlic.codec.format;

import io.github.jlic.codec.JlicException;
import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.image.PictureLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads the fields of a file. It believes no size before it has seen the bytes, and copies none of them. */
record Fields(ByteBuffer bytes) {
    /** The two states of an rANS stream. */
    static final int SHORTEST_STREAM = 10;

    /** Unsigned LEB128, of five bytes at most. */
    int number(int min, int max, String what) throws JlicException {
        long value = 0;
        byte next = -1;
        for (int shift = 0; next < 0 && shift < 35; shift += 7) {
            next = take(1).get();
            value |= (next & 0x7FL) << shift;
        }
        if (next < 0 || value < min || value > max) {
            throw damaged(what + " is impossible");
        }
        return (int) value;
    }

    int int32() throws JlicException {
        return take(Integer.BYTES).getInt();
    }

    int uint16() throws JlicException {
        return take(Character.BYTES).getChar();
    }

    int uint8() throws JlicException {
        return Byte.toUnsignedInt(take(1).get());
    }

    /** The width and the height, with what the lowest three flags say of the samples. */
    PictureLayout layout(int flags) throws JlicException {
        int width = number(1, Integer.MAX_VALUE, "the width");
        int height = number(1, Integer.MAX_VALUE, "the height");
        JlicFile.checkSize(width, height);
        return new PictureLayout(
                width,
                height,
                (flags & JlicFile.GREY) != 0,
                (flags & JlicFile.ALPHA) != 0,
                (flags & JlicFile.DEEP) != 0 ? 16 : 8);
    }

    /** The quality of a reduced file. */
    int quality() throws JlicException {
        int quality = uint16();
        if (quality > Content.MAX_QUALITY) {
            throw damaged("the quality is impossible");
        }
        return quality;
    }

    /** So many runs of bytes, each behind its length. */
    List<ByteBuffer> chunks(int count, int shortest) throws JlicException {
        List<ByteBuffer> chunks = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            chunks.add(take(number(shortest, Integer.MAX_VALUE, "the length of a tile")));
        }
        return chunks;
    }

    ByteBuffer rest(int shortest) throws JlicException {
        return take(Math.max(shortest, bytes.remaining()));
    }

    ByteBuffer take(int count) throws JlicException {
        if (count > bytes.remaining()) {
            throw truncated();
        }
        ByteBuffer taken = bytes.slice(bytes.position(), count);
        bytes.position(bytes.position() + count);
        return taken;
    }

    static JlicException truncated() {
        return new JlicException(Reason.TRUNCATED, "the file is truncated: it ends before its content does");
    }

    static JlicException damaged(String how) {
        return new JlicException(Reason.CORRUPT, "the file is damaged: " + how);
    }
}
