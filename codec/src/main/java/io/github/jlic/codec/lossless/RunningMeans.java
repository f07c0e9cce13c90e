package io.github.jlic.codec.lossless;

/** A mean for each context, which learns fast at first and then forgets slowly. */
final class RunningMeans {
    private static final int MAX_COUNT = 126;

    private final int[] means;
    private final byte[] counts;

    RunningMeans(int contexts) {
        means = new int[contexts];
        counts = new byte[contexts];
    }

    /** The mean, which is {@code first} until a value has been added. */
    int get(int context, int first) {
        if (counts[context] == 0) {
            means[context] = first;
        }
        return means[context];
    }

    void add(int context, int value) {
        int count = counts[context];
        means[context] += (value - means[context]) >> (31 - Integer.numberOfLeadingZeros(count + 2));
        counts[context] = (byte) Math.min(count + 1, MAX_COUNT);
    }
}
