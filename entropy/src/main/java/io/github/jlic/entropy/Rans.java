package io.github.jlic.entropy;

/** The constants that encoder and decoder share. docs/entropy-coding.md describes the stream. */
final class Rans {
    static final int PRECISION = 16;
    static final int TOTAL = 1 << PRECISION;
    static final int WORD_BITS = 16;

    /** A state lies in [2^24, 2^40): wide enough to lose no measurable rate, and only five bytes to store. */
    static final int LOWER_BITS = 24;

    static final long LOWER = 1L << LOWER_BITS;
    static final int STATE_BYTES = (LOWER_BITS + WORD_BITS) / Byte.SIZE;

    private Rans() {}
}
