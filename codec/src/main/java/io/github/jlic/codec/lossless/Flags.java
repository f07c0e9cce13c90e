package io.github.jlic.codec.lossless;

import java.util.Arrays;

/** Yes-or-no decisions whose odds are learnt per context: quickly at first, then more steadily. */
final class Flags {
    private static final int CHANCE_BITS = 22;
    private static final int MAX_COUNT = 126;

    private final int[] chances;
    private final byte[] counts;

    Flags(int contexts) {
        chances = new int[contexts];
        counts = new byte[contexts];
        Arrays.fill(chances, 1 << (CHANCE_BITS - 1));
    }

    boolean code(SymbolCoder coder, int context, boolean value) {
        int chance = chances[context];
        int count = counts[context];
        boolean result = coder.flag(chance >> (CHANCE_BITS - 16), value);
        int shift = 31 - Integer.numberOfLeadingZeros(count + 2);
        chances[context] = chance + (((result ? 1 << CHANCE_BITS : 0) - chance) >> shift);
        counts[context] = (byte) Math.min(count + 1, MAX_COUNT);
        return result;
    }
}
