package io.github.jlic.codec.image;

import java.io.EOFException;

/** VP8's binary arithmetic decoder, over one partition of a frame. */
final class Vp8Bits {
    private final byte[] data;
    private final int end;
    private int next;
    private int value;
    private int range = 255;
    private int spareBits = -8;

    Vp8Bits(byte[] data, int start, int length) throws EOFException {
        if (length < 0 || length > data.length - start) {
            throw new EOFException();
        }
        this.data = data;
        next = start;
        end = start + length;
    }

    /** A bit whose chance of being false is {@code probability} in 256. Only its low byte counts. */
    boolean bit(int probability) {
        if (spareBits < 0) {
            value = value << 8 | (next < end ? data[next] & 0xFF : 0);
            next++;
            spareBits += 8;
        }
        int split = 1 + (((range - 1) * (probability & 0xFF)) >> 8);
        boolean set = value >> spareBits >= split;
        if (set) {
            value -= split << spareBits;
        }
        range = set ? range - split : split;
        int shift = Integer.numberOfLeadingZeros(range) - 24;
        range <<= shift;
        spareBits -= shift;
        return set;
    }

    int digit(int probability) {
        return bit(probability) ? 1 : 0;
    }

    boolean flag() {
        return bit(128);
    }

    int number(int bits) {
        int number = 0;
        for (int i = 0; i < bits; i++) {
            number = 2 * number + digit(128);
        }
        return number;
    }

    /** A flag and, if it is set, a magnitude and a sign; otherwise 0. */
    int optionalSigned(int bits) {
        if (!flag()) {
            return 0;
        }
        int magnitude = number(bits);
        return flag() ? -magnitude : magnitude;
    }

    /** Throws if any bit so far was made up. */
    void requireWhole() throws EOFException {
        if (next > end) {
            throw new EOFException();
        }
    }
}
