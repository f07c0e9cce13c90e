package io.github.jlic.codec.lossless;

import io.github.jlic.entropy.CorruptStreamException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a tile into one rANS stream and back, exactly. */
public final class TileCoder {
    /** Up to this many pixels, trying every mode takes no time worth saving. */
    static final int SMALL = 64 * 64;

    /** In the order of their numbers in a stream. Each of the last two puts one more model before the predictor. */
    enum Mode {
        SOLID,
        PREDICTED,
        REPEATS,
        PALETTE
    }

    private static final int MODE_BITS = 2;

    private TileCoder() {}

    /** The smallest stream found for a tile. */
    public static byte[] encode(Tile tile) {
        return encode(tile, Integer.MAX_VALUE).orElseThrow();
    }

    /** The smallest stream found for a tile, unless it is longer than {@code budget} bytes. */
    static Optional<byte[]> encode(Tile tile, long budget) {
        Optional<byte[]> best = Optional.empty();
        for (Mode mode : promisingModes(tile)) {
            long limit = best.isPresent() ? best.get().length - 1 : budget;
            Optional<byte[]> stream = encode(tile, mode, limit);
            best = stream.isPresent() ? stream : best;
        }
        return best;
    }

    /**
     * Reads a tile of a known shape.
     *
     * @throws CorruptStreamException if the stream is not one of such a tile
     */
    public static Tile decode(ByteBuffer stream, int width, int height, int channels, int depth) {
        SymbolCoder.Reader reader = new SymbolCoder.Reader(stream);
        Tile tile = new Tile(width, height, channels, depth);
        Mode mode = Mode.values()[reader.bits(MODE_BITS, 0)];
        if (mode == Mode.SOLID) {
            codeSolid(reader, tile);
        } else {
            Optional<Levels> levels = reader.bit(false) ? Optional.of(Levels.read(reader, tile)) : Optional.empty();
            Predictor predictor = new Predictor(channels);
            if (reader.bit(false)) {
                predictor.codeWeights(reader);
            }
            codePixels(reader, tile, mode, levels.map(Levels::maxRank).orElse(tile.maxSample()), predictor);
            tile = levels.isPresent() ? levels.get().fromRanks(tile) : tile;
        }
        reader.finish();
        return tile;
    }

    @SuppressWarnings("EnumOrdinal") // the order is the format's
    static Optional<byte[]> encode(Tile tile, Mode mode, long budget) {
        SymbolCoder.Writer writer = new SymbolCoder.Writer(budget);
        writer.bits(MODE_BITS, mode.ordinal());
        if (mode == Mode.SOLID) {
            codeSolid(writer, tile);
        } else {
            Optional<Levels> levels = mode == Mode.PALETTE ? Optional.empty() : Levels.of(tile);
            if (writer.bit(levels.isPresent())) {
                levels.orElseThrow().write(writer, tile);
            }
            Tile coded = levels.isPresent() ? levels.get().toRanks(tile) : tile;
            Predictor predictor = new Predictor(tile.channels);
            if (writer.bit(mode != Mode.PALETTE && WeightFit.fit(coded, mode == Mode.REPEATS, predictor))) {
                predictor.codeWeights(writer);
            }
            codePixels(writer, coded, mode, levels.map(Levels::maxRank).orElse(tile.maxSample()), predictor);
        }
        return writer.overBudget()
                ? Optional.empty()
                : Optional.of(writer.finish()).filter(s -> s.length <= budget);
    }

    /** The likeliest first, so that the others can be given up early. */
    private static List<Mode> promisingModes(Tile tile) {
        Survey survey = Survey.of(tile, 3);
        if (survey.colours() == 1) {
            return List.of(Mode.SOLID);
        }
        boolean small = tile.width * tile.height <= SMALL;
        List<Mode> modes = new ArrayList<>();
        if (survey.suitsPalette() || (small && survey.fitsPalette())) {
            modes.add(Mode.PALETTE);
        }
        if (small || (survey.repeats() > 0.1 && survey.colours() > Survey.HANDFUL)) {
            modes.add(Mode.REPEATS);
        }
        if (small || survey.repeats() < 0.7) {
            modes.add(Mode.PREDICTED);
        }
        return List.copyOf(modes);
    }

    private static void codeSolid(SymbolCoder coder, Tile tile) {
        long colour = 0;
        for (int channel = 0; channel < tile.channels; channel++) {
            colour |= (long) coder.bits(tile.depth, Tile.sample(tile.pixels[1], channel))
                    << (Tile.CHANNEL_BITS * channel);
        }
        Arrays.fill(tile.pixels, 1, tile.pixels.length, colour);
    }

    private static void codePixels(SymbolCoder coder, Tile tile, Mode mode, int maxSample, Predictor predictor) {
        ResidualModel residuals = new ResidualModel(tile, maxSample, predictor);
        if (mode == Mode.PREDICTED) {
            for (int y = 0; y < tile.height && !coder.overBudget(); y++) {
                residuals.codeRow(coder, y);
            }
            return;
        }
        RowCopies copies = new RowCopies(tile);
        RepeatModel repeats = new RepeatModel(tile, maxSample);
        PaletteModel palette = mode == Mode.PALETTE ? new PaletteModel(tile) : null;
        for (int y = 0; y < tile.height && !coder.overBudget(); y++) {
            int rowsUp = copies.code(coder, y);
            if (rowsUp > 0) {
                repeats.copyRow(y, rowsUp);
            } else {
                codeRow(coder, tile, y, repeats, palette, residuals);
            }
        }
    }

    private static void codeRow(
            SymbolCoder coder,
            Tile tile,
            int y,
            RepeatModel repeats,
            @Nullable PaletteModel palette,
            ResidualModel residuals) {
        Cursor at = new Cursor(tile.width);
        for (int x = 0; x < tile.width; x++) {
            at.moveTo(x, y);
            if (!repeats.code(coder, at) && (palette == null || !palette.code(coder, at, repeats))) {
                residuals.code(coder, at);
            }
            if (palette != null && repeats.refusedCount > 0) {
                palette.add(tile.pixels[at.here]);
            }
            repeats.learn(at);
        }
    }
}
