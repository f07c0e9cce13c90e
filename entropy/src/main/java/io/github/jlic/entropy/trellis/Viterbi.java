package io.github.jlic.entropy.trellis;

import java.util.Arrays;

/**
 * Finds the cheapest path through the {@link States}, one step at a time.
 *
 * <p>Each state holds one int: the cost of the best path to it, above the parities of that path's latest steps. So one
 * minimum both compares two paths and records the winner, without a branch.
 */
final class Viterbi {
    private static final int RUN = Byte.SIZE;
    private static final int UNREACHED = 1 << 29;
    private static final int HALF = States.COUNT / 2;
    private static final int LAST = States.COUNT - 1;

    private int[] paths = new int[States.COUNT];
    private int[] nextPaths = new int[States.COUNT];

    /** For each run of steps and each state, the parities that led to it. */
    private final byte[] history;

    private int steps;

    /** Starts in state 0. */
    Viterbi(int stepCount) {
        history = new byte[(stepCount + RUN - 1) / RUN * States.COUNT];
        Arrays.fill(paths, 1, States.COUNT, UNREACHED);
    }

    /**
     * Takes a step, given what an even and an odd index cost in quantiser 0 and in quantiser 1. Each cost must be below
     * 2^17. The paths to two states differ in few steps, so then no sum overflows.
     */
    void step(int even0, int odd0, int even1, int odd1) {
        int mark = 1 << (steps % RUN);
        int[] from = paths;
        int[] to = nextPaths;
        extend(from, to, 0, even0 << RUN, (odd0 << RUN) | mark);
        extend(from, to, 1, even1 << RUN, (odd1 << RUN) | mark);
        paths = to;
        nextPaths = from;
        if (++steps % RUN == 0) {
            endRun();
        }
    }

    private static void extend(int[] from, int[] to, int quantiser, int even, int odd) {
        for (int state = 0; state < HALF; state++) {
            int before = ((state << 1) ^ (quantiser * States.FEEDBACK)) & LAST;
            to[quantiser * HALF + state] = Math.min(from[before] + even, from[before ^ States.PARITY] + odd);
        }
    }

    private void endRun() {
        int first = (steps - 1) / RUN * States.COUNT;
        int base = paths[0] >> RUN;
        for (int state = 0; state < States.COUNT; state++) {
            history[first + state] = (byte) paths[state];
            paths[state] = ((paths[state] >> RUN) - base) << RUN;
        }
    }

    /** Ends the search, and gives for each step twice its quantiser plus the parity of its index. */
    byte[] cheapest() {
        if (steps % RUN != 0) {
            endRun();
        }
        int state = 0;
        for (int other = 1; other < States.COUNT; other++) {
            state = paths[other] < paths[state] ? other : state;
        }
        byte[] choices = new byte[steps];
        for (int run = (steps + RUN - 1) / RUN - 1; run >= 0; run--) {
            int parities = history[run * States.COUNT + state];
            for (int step = Math.min(steps, (run + 1) * RUN) - 1; step >= run * RUN; step--) {
                int parity = (parities >> (step % RUN)) & 1;
                state = States.previous(state, parity);
                choices[step] = (byte) (2 * (state & 1) + parity);
            }
        }
        return choices;
    }
}
