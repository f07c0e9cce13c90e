package io.github.jlic.entropy;

/** Numbers the symbols outside a table from 1, nearest first, for an Elias gamma code. */
final class Escape {
    /** No int lies further than 2^32 from a table, and the side takes one more bit. */
    static final int MAX_EXTRA_BITS = 33;

    private Escape() {}

    /** The number of a symbol that would sit at {@code slot}, below 0 or from {@code symbolCount} up. */
    static long code(long slot, int symbolCount) {
        return slot < 0 ? -2 * slot : 2 * (slot - symbolCount) + 1;
    }

    static long slot(long code, int symbolCount) {
        return code % 2 == 0 ? -code / 2 : symbolCount + code / 2;
    }

    /** The count of bits below the leading one. */
    static int extraBits(long code) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(code);
    }
}
