package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/** Small things that every file format does with bytes. */
final class Bytes {
    private Bytes() {}

    /** A byte for each character. */
    static byte[] of(String text) {
        return text.getBytes(ISO_8859_1);
    }

    /** A character for each byte. */
    static String text(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    static boolean isUtf8(byte[] bytes) {
        return Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
    }

    static byte[] from(byte[] bytes, int start) {
        return Arrays.copyOfRange(bytes, Math.min(start, bytes.length), bytes.length);
    }

    static byte[] join(byte[]... parts) {
        return join(List.of(parts));
    }

    static byte[] join(Iterable<byte[]> parts) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        parts.forEach(whole::writeBytes);
        return whole.toByteArray();
    }
}
