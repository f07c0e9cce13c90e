package io.github.jlic.entropy.compressai;

/** The constants that encoder and decoder share. */
final class Rans64 {
    /** A state lies in [2^31, 2^63). */
    static final long LOWER = 1L << 31;

    static final int STATE_BITS = 63;

    /** What follows an escape is coded in raw groups of this many bits. */
    static final int NIBBLE_BITS = 4;

    static final int NIBBLE_MASK = (1 << NIBBLE_BITS) - 1;

    private Rans64() {}
}
