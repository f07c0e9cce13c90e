package io.github.jlic.codec.palette;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.ColourIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Makes copies of a picture with as few colours as an error allows, and the same alpha. It starts from one colour and
 * always splits the one that removes most error for its bits, so each palette refines those before it. Errors are sums
 * of squares over the colour channels, in the picture's own samples.
 */
public final class ColourReducer {
    /** A split that is only partly applied shows its whole beside its halves, and all must fit a tile's palette. */
    private static final int MAX_SPLITS = ColourIndex.PALETTE_SIZE - 2;

    /** Gradients have solid colours without end, and must leave some for the edges. */
    private static final int MAX_FORCED_SPLITS = 3 * MAX_SPLITS / 4;

    private final Picture picture;
    private final Histogram histogram;
    private final Cluster all;
    private final Queue<Cluster.Split> candidates =
            new PriorityQueue<>(Comparator.comparingDouble(Cluster.Split::worth).reversed());
    private final List<Cluster.Split> splits = new ArrayList<>();

    /** After no split, one, and so on. */
    private final List<Double> errors = new ArrayList<>();

    private final int leastSplits;

    private ColourReducer(Picture picture, Histogram histogram, double solidLimit) {
        this.picture = picture;
        this.histogram = histogram;
        PictureLayout layout = picture.layout();
        double solidError = Math.pow(solidLimit * layout.maxSample() / 255, 2) * layout.colourChannels();
        all = new Cluster(histogram, IntStream.range(0, histogram.size()).toArray());
        errors.add(all.squaredError());
        all.split().ifPresent(candidates::add);
        while (splits.size() < MAX_FORCED_SPLITS) {
            Optional<Cluster.Split> worst = candidates.stream()
                    .filter(split -> split.solidError() > solidError)
                    .max(Comparator.comparingLong(Cluster.Split::solidError));
            if (worst.isEmpty()) {
                break;
            }
            apply(worst.get());
        }
        leastSplits = splits.size();
    }

    /**
     * A reducer, unless the picture has as many colours as a photograph.
     *
     * @param solidLimit the largest RMS error, in 8-bit levels, of a colour that fills strokes or areas. A little faint
     *     text adds so little to the sum that it would otherwise merge with its paper.
     */
    public static Optional<ColourReducer> of(Picture picture, double solidLimit) {
        return Histogram.of(picture).map(histogram -> new ColourReducer(picture, histogram, solidLimit));
    }

    /** The copy with the first palette that is within the error and acceptable, looking as far as a quarter of it. */
    public Optional<Picture> within(double error, Predicate<Picture> acceptable) {
        OptionalInt first = splitsFor(error);
        if (first.isEmpty()) {
            return Optional.empty();
        }
        IntFunction<Optional<Picture>> copy =
                count -> Optional.of(paint(count, Double.POSITIVE_INFINITY)).filter(acceptable);
        int refused = first.getAsInt();
        Optional<Picture> best = copy.apply(refused);
        if (best.isPresent()) {
            return best;
        }
        // A palette finer than it need be would make a better file than the next quality's.
        int accepted = splitsFor(error / 4).orElse(splits.size());
        best = copy.apply(accepted);
        while (best.isPresent() && accepted - refused > 1) {
            int middle = (refused + accepted) / 2;
            Optional<Picture> tried = copy.apply(middle);
            if (tried.isPresent()) {
                best = tried;
                accepted = middle;
            } else {
                refused = middle;
            }
        }
        return best;
    }

    /** The first palette within the error, whose last split is applied from the top down only until that is reached. */
    public Optional<Picture> justWithin(double error) {
        return splitsFor(error).stream()
                .mapToObj(count -> paint(count, errors.get(Math.max(0, count - 1)) - error))
                .findFirst();
    }

    private OptionalInt splitsFor(double error) {
        for (int count = leastSplits; count < errors.size() || grow(); count++) {
            if (errors.get(count) <= error) {
                return OptionalInt.of(count);
            }
        }
        return OptionalInt.empty();
    }

    private boolean grow() {
        boolean possible = splits.size() < MAX_SPLITS && !candidates.isEmpty();
        if (possible) {
            apply(candidates.element());
        }
        return possible;
    }

    private void apply(Cluster.Split split) {
        candidates.remove(split);
        errors.add(errors.get(splits.size())
                - split.whole().squaredError()
                + split.low().squaredError()
                + split.high().squaredError());
        splits.add(split);
        split.low().split().ifPresent(candidates::add);
        split.high().split().ifPresent(candidates::add);
    }

    private long[] replacements(int splitCount) {
        long[] replacements = new long[histogram.size()];
        all.assign(replacements);
        for (Cluster.Split split : splits.subList(0, splitCount)) {
            split.low().assign(replacements);
            split.high().assign(replacements);
        }
        return replacements;
    }

    private Picture paint(int splitCount, double errorForLastSplit) {
        long[] coarse = replacements(Math.max(0, splitCount - 1));
        long[] fine = replacements(splitCount);
        Picture copy = picture.copy();
        double excess = errorForLastSplit;
        for (int y = 0; y < picture.height(); y++) {
            long[] row = Colours.readRow(picture, y);
            int number = 0;
            for (int x = 0; x < row.length; x++) {
                long colour = row[x];
                number = colour == histogram.colour(number) ? number : histogram.numberOf(colour);
                row[x] = coarse[number];
                if (excess > 0 && fine[number] != coarse[number]) {
                    row[x] = fine[number];
                    excess -= (double)
                            (Colours.squaredDistance(colour, coarse[number]) - Colours.squaredDistance(colour, row[x]));
                }
            }
            Colours.writeRow(copy, y, row);
        }
        return copy;
    }
}
