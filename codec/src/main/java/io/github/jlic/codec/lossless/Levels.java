package io.github.jlic.codec.lossless;

import java.util.BitSet;
import java.util.Optional;

/** The sample values in use in a tile that was scaled up from fewer bits. Their ranks are coded in their place. */
final class Levels {
    private static final int GAP_SCALE = 32;

    private final int[] values;

    private Levels(int[] values) {
        this.values = values;
    }

    /** The levels of a tile, if no two are adjacent and there are few enough to be worth listing. */
    static Optional<Levels> of(Tile tile) {
        BitSet used = new BitSet();
        for (int i = 1; i < tile.pixels.length; i++) {
            for (int channel = 0; channel < tile.channels; channel++) {
                int sample = Tile.sample(tile.pixels[i], channel);
                if (used.get(sample + 1) || (sample > 0 && used.get(sample - 1))) {
                    return Optional.empty();
                }
                used.set(sample);
            }
        }
        boolean few = 4 * used.cardinality() < tile.pixels.length * tile.channels;
        return few ? Optional.of(new Levels(used.stream().toArray())) : Optional.empty();
    }

    static Levels read(SymbolCoder.Reader reader, Tile tile) {
        Levels levels = new Levels(new int[reader.bits(tile.depth, 0) + 1]);
        levels.codeValues(reader, tile);
        return levels;
    }

    void write(SymbolCoder.Writer writer, Tile tile) {
        writer.bits(tile.depth, maxRank());
        codeValues(writer, tile);
    }

    int maxRank() {
        return values.length - 1;
    }

    Tile toRanks(Tile tile) {
        int[] ranks = new int[values[maxRank()] + 1];
        for (int rank = 0; rank < values.length; rank++) {
            ranks[values[rank]] = rank;
        }
        return map(tile, ranks);
    }

    Tile fromRanks(Tile ranks) {
        return map(ranks, values);
    }

    /** Levels are evenly spaced as a rule, so each is expected one gap past the last. */
    private void codeValues(SymbolCoder coder, Tile tile) {
        int last = 0;
        int gap = 0;
        for (int rank = 0; rank < values.length; rank++) {
            long surprise = coder.symbol(Tables.residual(GAP_SCALE, 0), values[rank] - last - gap);
            values[rank] = SymbolCoder.within(last + gap + surprise, tile.maxSample());
            gap = values[rank] - last;
            last = values[rank];
        }
    }

    private static Tile map(Tile tile, int[] table) {
        Tile mapped = tile.blank();
        for (int i = 1; i < tile.pixels.length; i++) {
            for (int channel = 0; channel < tile.channels; channel++) {
                mapped.pixels[i] |= (long) table[Tile.sample(tile.pixels[i], channel)] << (Tile.CHANNEL_BITS * channel);
            }
        }
        return mapped;
    }
}
