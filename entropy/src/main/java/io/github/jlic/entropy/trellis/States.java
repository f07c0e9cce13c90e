package io.github.jlic.entropy.trellis;

/** The state machine of Ungerboeck's 32-state code. The lowest bit of a state says which quantiser it uses. */
final class States {
    static final int COUNT = 32;

    static final int FEEDBACK = 0b10_0101;
    static final int PARITY = 0b1000;

    private States() {}

    /** The state after an index, of which only the parity counts. */
    static int next(int state, int index) {
        return (state ^ ((state & 1) * FEEDBACK) ^ ((index & 1) * PARITY)) >> 1;
    }

    /** The inverse of {@link #next}. */
    static int previous(int state, int index) {
        return (state << 1) ^ (state / (COUNT / 2) * FEEDBACK) ^ ((index & 1) * PARITY);
    }
}
