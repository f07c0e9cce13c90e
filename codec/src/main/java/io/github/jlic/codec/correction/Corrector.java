package io.github.jlic.codec.correction;

import io.github.jlic.codec.format.SampleMapping;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.codec.lossless.Tile;
import io.github.jlic.codec.lossless.TileCoder;
import io.github.jlic.models.coding.Region;
import io.github.jlic.parallel.Workers;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Finds a correction that keeps the RMS error of every 64x64 window within a limit. Wherever a window lies, a block of
 * 9x9 cells of 8x8 pixels covers it, so the worst cells of each block are corrected until the whole block has no more
 * squared error than the window may.
 */
public final class Corrector {
    private static final int WINDOW = 64;
    private static final int CELL = 8;
    private static final int BLOCK = WINDOW / CELL + 1;

    private final Picture original;
    private final Picture decoded;
    private final PictureLayout layout;
    private final int columns;
    private final int rows;

    /** Another CPU may decode any sample one 8-bit level further from the original, so every error counts as that. */
    private final int slack;

    private final int step;
    private final double allowance;
    private final long[] squaredErrors;
    private final BitSet corrected = new BitSet();

    private Corrector(Picture original, Picture decoded, double limit, SampleMapping mapping, int coarsestStep) {
        this.original = original;
        this.decoded = decoded;
        layout = original.layout();
        columns = Math.ceilDiv(layout.width(), CELL);
        rows = Math.ceilDiv(layout.height(), CELL);
        slack = mapping.tolerance();
        double rms = limit * mapping.samplesPerLevel();
        // The coarsest step with which a block of corrected cells is sure to pass.
        step = Math.min(coarsestStep, 2 * (int) (rms * WINDOW / (BLOCK * CELL) - slack) + 1);
        allowance = rms
                * rms
                * Math.min(WINDOW, layout.width())
                * Math.min(WINDOW, layout.height())
                * layout.colourChannels();
        squaredErrors = new long[columns * rows];
    }

    /**
     * The correction, if any is needed.
     *
     * @param limit the largest RMS error over the colour channels of a window, in 255ths of the range of {@code mapping};
     *     at least 4.5
     * @param atLeast a correction of another encoding, whose cells are to be corrected again and no more coarsely
     */
    public static Optional<Correction> find(
            Picture original,
            Picture decoded,
            double limit,
            SampleMapping mapping,
            Optional<Correction> atLeast,
            Workers workers) {
        Corrector corrector = inspect(original, decoded, limit, mapping, atLeast, workers);
        return corrector.corrected.isEmpty()
                ? Optional.empty()
                : Optional.of(new Correction(
                        corrector.step,
                        new Layer(Layer.SMALL_TILE, workers.map(corrector.tiles(), corrector::encode))));
    }

    /** Whether {@link #find} would find nothing with a plain mapping. */
    public static boolean isWithin(Picture original, Picture decoded, double limit, Workers workers) {
        return inspect(original, decoded, limit, SampleMapping.plain(original.layout()), Optional.empty(), workers)
                .corrected
                .isEmpty();
    }

    private static Corrector inspect(
            Picture original,
            Picture decoded,
            double limit,
            SampleMapping mapping,
            Optional<Correction> atLeast,
            Workers workers) {
        Corrector corrector = new Corrector(
                original, decoded, limit, mapping, atLeast.map(Correction::step).orElse(Integer.MAX_VALUE));
        workers.forEach(corrector.tiles(), tile -> corrector.measure(tile, false));
        atLeast.ifPresent(other -> other.forEachTile(corrector.layout, corrector.whole(), workers, corrector::adopt));
        corrector.chooseCells();
        return corrector;
    }

    /** Corrects the cells in which a tile of another correction adds something. */
    private synchronized void adopt(Region region, Tile tile) {
        int[] row = new int[region.width()];
        for (int y = 0; y < region.height(); y++) {
            for (int channel = 0; channel < layout.colourChannels(); channel++) {
                tile.getRow(channel, 0, y, row);
                for (int x = 0; x < row.length; x++) {
                    int cell = cell(region.x() + x, region.y() + y);
                    if (row[x] != Correction.ZERO && !corrected.get(cell)) {
                        correct(cell);
                    }
                }
            }
        }
    }

    private Region whole() {
        return new Region(0, 0, layout.width(), layout.height());
    }

    private List<Region> tiles() {
        return Layer.tiles(layout.width(), layout.height(), Layer.SMALL_TILE);
    }

    /** Adds up the errors of whole cells, as they are or as a correction would leave them. */
    private void measure(Region region, boolean afterCorrection) {
        int[] errors = new int[region.width()];
        int[] scratch = new int[region.width()];
        for (int y = region.y(); y < region.bottom(); y++) {
            for (int channel = 0; channel < layout.colourChannels(); channel++) {
                readErrors(channel, region.x(), y, errors, scratch);
                int firstCell = cell(region.x(), y);
                for (int start = 0; start < errors.length; start += CELL) {
                    long sum = 0;
                    for (int i = start; i < Math.min(errors.length, start + CELL); i++) {
                        long error = Math.abs(afterCorrection ? errors[i] - step * steps(errors[i]) : errors[i]);
                        sum += (error + slack) * (error + slack);
                    }
                    squaredErrors[firstCell + start / CELL] += sum;
                }
            }
        }
    }

    private void chooseCells() {
        int blockColumns = Math.min(BLOCK, columns);
        int blockRows = Math.min(BLOCK, rows);
        for (int top = 0; top + blockRows <= rows; top++) {
            long sum = 0;
            for (int right = 0; right < columns; right++) {
                for (int row = top; row < top + blockRows; row++) {
                    int entering = row * columns + right;
                    sum += squaredErrors[entering] - (right < BLOCK ? 0 : squaredErrors[entering - BLOCK]);
                }
                while (right >= blockColumns - 1 && sum > allowance) {
                    sum -= correct(worstCell(new Region(right - blockColumns + 1, top, blockColumns, blockRows)));
                }
            }
        }
    }

    private int worstCell(Region block) {
        int worst = -1;
        for (int row = block.y(); row < block.bottom(); row++) {
            for (int cell = row * columns + block.x(); cell < row * columns + block.right(); cell++) {
                if (!corrected.get(cell) && (worst < 0 || squaredErrors[cell] > squaredErrors[worst])) {
                    worst = cell;
                }
            }
        }
        return worst;
    }

    /** Marks a cell, and returns how much squared error that removes. */
    private long correct(int cell) {
        long before = squaredErrors[cell];
        squaredErrors[cell] = 0;
        Region pixels = new Region(cell % columns * CELL, cell / columns * CELL, CELL, CELL);
        measure(pixels.intersection(whole()), true);
        corrected.set(cell);
        return before - squaredErrors[cell];
    }

    private ByteBuffer encode(Region region) {
        if (!hasCorrectedCell(region)) {
            return ByteBuffer.allocate(0);
        }
        Tile tile = new Tile(region.width(), region.height(), layout.colourChannels(), Correction.DEPTH);
        int[] row = new int[region.width()];
        int[] scratch = new int[region.width()];
        for (int y = region.y(); y < region.bottom(); y++) {
            for (int channel = 0; channel < layout.colourChannels(); channel++) {
                readErrors(channel, region.x(), y, row, scratch);
                int firstCell = cell(region.x(), y);
                Arrays.setAll(row, i -> Correction.ZERO + (corrected.get(firstCell + i / CELL) ? steps(row[i]) : 0));
                tile.setRow(channel, y - region.y(), row);
            }
        }
        return ByteBuffer.wrap(TileCoder.encode(tile));
    }

    private boolean hasCorrectedCell(Region region) {
        for (int y = region.y(); y < region.bottom(); y += CELL) {
            int next = corrected.nextSetBit(cell(region.x(), y));
            if (next >= 0 && next <= cell(region.right() - 1, y)) {
                return true;
            }
        }
        return false;
    }

    private void readErrors(int channel, int x, int y, int[] errors, int[] scratch) {
        original.readChannel(channel, x, y, errors.length, 1, errors);
        decoded.readChannel(channel, x, y, errors.length, 1, scratch);
        for (int i = 0; i < errors.length; i++) {
            errors[i] -= scratch[i];
        }
    }

    private int steps(int error) {
        return Math.floorDiv(error + step / 2, step);
    }

    private int cell(int x, int y) {
        return y / CELL * columns + x / CELL;
    }
}
