package io.github.jlic.train.data;

import java.util.SplittableRandom;

/** Random numbers as a function of a seed and a place in the run, so that a checkpoint needs to hold only those. */
public final class Seeds {
    private Seeds() {}

    /** A generator that is independent of those for other places. */
    public static SplittableRandom at(long seed, long... place) {
        SplittableRandom random = new SplittableRandom(seed);
        for (long index : place) {
            random = new SplittableRandom(random.nextLong() + index);
        }
        return random;
    }
}
