package io.github.jlic.codec.lossless;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Codes, before each row, whether it is a copy of an earlier one. That spares the other models most of a flat picture. */
final class RowCopies {
    /** No distance within a tile has more bits behind its leading one. */
    private static final int MAX_EXTRA_BITS = 9;

    private final Tile tile;
    private final Flags copies = new Flags(3);
    private final Flags sameAgain = new Flags(3);
    private final Flags longer = new Flags(MAX_EXTRA_BITS);

    /** For the writer: the last row with each hash. */
    private final Map<Long, Integer> rows = new HashMap<>();

    private int previous;
    private int lastFar = 2;

    RowCopies(Tile tile) {
        this.tile = tile;
    }

    /** Returns how many rows above the original lies, or 0 if the row has to be coded. */
    int code(SymbolCoder coder, int y) {
        int distance = coder instanceof SymbolCoder.Writer ? find(y) : 0;
        int context = Math.min(previous, 2);
        if (y == 0 || !copies.code(coder, context, distance > 0)) {
            previous = 0;
        } else if (sameAgain.code(coder, context, distance == lastFar)) {
            previous = SymbolCoder.within(lastFar, y);
        } else {
            int extraBits = 0;
            while (extraBits < MAX_EXTRA_BITS && longer.code(coder, extraBits, distance >> (extraBits + 1) > 0)) {
                extraBits++;
            }
            previous = SymbolCoder.within((1 << extraBits) + coder.bits(extraBits, distance), y);
            lastFar = previous > 1 ? previous : lastFar;
        }
        return previous;
    }

    private int find(int y) {
        long hash = 0;
        for (int i = start(y); i < start(y + 1); i++) {
            hash = Long.rotateLeft(hash + tile.pixels[i], 23) * RepeatModel.MIX;
        }
        Integer latest = rows.put(hash, y);
        if (latest == null || !equal(y, latest)) {
            return 0;
        }
        boolean goesOn = previous > 1 || y - latest > 1;
        return goesOn && lastFar <= y && equal(y, y - lastFar) ? lastFar : y - latest;
    }

    private boolean equal(int y, int other) {
        return Arrays.equals(tile.pixels, start(y), start(y + 1), tile.pixels, start(other), start(other + 1));
    }

    private int start(int y) {
        return 1 + y * tile.width;
    }
}
