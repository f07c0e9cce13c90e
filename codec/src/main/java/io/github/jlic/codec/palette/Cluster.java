package io.github.jlic.codec.palette;

import static io.github.jlic.codec.palette.Colours.CHANNELS;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;

/** Colours of a histogram that are all shown as one. */
final class Cluster {
    /**
     * A way to cut a cluster in two.
     *
     * @param worth the weighted error that it removes for each bit that it adds
     * @param solidError the largest squared distance from a solid colour to what it is shown as without the split
     */
    record Split(Cluster whole, Cluster low, Cluster high, double worth, long solidError) {}

    /** Cuts are tried at so many places along the cluster. */
    private static final int BINS = 64;

    private static final int BITS_OF_A_COLOUR = 24;
    private static final int POWER_ITERATIONS = 8;

    private final Histogram histogram;
    private final int[] members;
    private final double[] mean = new double[CHANNELS];
    private final long shown;
    private double weight;
    private double mentions;

    Cluster(Histogram histogram, int[] members) {
        this.histogram = histogram;
        this.members = members;
        int heaviest = members[0];
        for (int member : members) {
            weight += histogram.weight(member);
            mentions += histogram.mentions(member);
            heaviest = histogram.weight(member) > histogram.weight(heaviest) ? member : heaviest;
            for (int channel = 0; channel < CHANNELS; channel++) {
                mean[channel] += histogram.weight(member) * Colours.sample(histogram.colour(member), channel);
            }
        }
        long rounded = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            mean[channel] /= weight;
            rounded |= Colours.placed(Math.round(mean[channel]), channel);
        }
        // White paper stays white.
        shown = 2 * histogram.weight(heaviest) > weight ? histogram.colour(heaviest) : rounded;
    }

    /** Notes, by the number of each member, the colour that it is shown as. */
    void assign(long[] replacements) {
        for (int member : members) {
            replacements[member] = shown;
        }
    }

    /** Over all pixels of its colours. */
    double squaredError() {
        double sum = 0;
        for (int member : members) {
            sum += (double) histogram.pixels(member) * Colours.squaredDistance(histogram.colour(member), shown);
        }
        return sum;
    }

    /** The best cut across the direction in which the colours spread most, if there are two. */
    Optional<Split> split() {
        if (members.length == 1) {
            return Optional.empty();
        }
        int[] bins = bins(principalAxis());
        int cut = bestCut(bins);
        Cluster low = part(IntStream.range(0, bins.length).filter(i -> bins[i] < cut));
        Cluster high = part(IntStream.range(0, bins.length).filter(i -> bins[i] >= cut));
        double apart = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            apart += Math.pow(low.mean[channel] - high.mean[channel], 2);
        }
        double bits = BITS_OF_A_COLOUR + bitsToName(low) + bitsToName(high);
        return Optional.of(new Split(this, low, high, apart * low.weight * high.weight / weight / bits, solidError()));
    }

    private long solidError() {
        return Arrays.stream(members)
                .filter(histogram::isSolid)
                .mapToLong(member -> Colours.squaredDistance(histogram.colour(member), shown))
                .max()
                .orElse(0);
    }

    private double[] principalAxis() {
        double[][] covariance = new double[CHANNELS][CHANNELS];
        for (int member : members) {
            for (int row = 0; row < CHANNELS; row++) {
                for (int column = 0; column < CHANNELS; column++) {
                    covariance[row][column] += histogram.weight(member) * offset(member, row) * offset(member, column);
                }
            }
        }
        // Starting between two members, the axis cannot end up square to them all.
        double[] axis = new double[CHANNELS];
        Arrays.setAll(axis, channel -> offset(members[0], channel) - offset(members[1], channel));
        for (int i = 0; i < POWER_ITERATIONS; i++) {
            double[] last = axis;
            axis = Arrays.stream(covariance)
                    .mapToDouble(row -> (row[0] * last[0] + row[1] * last[1] + row[2] * last[2]) / weight)
                    .toArray();
        }
        return axis;
    }

    /** Where each member lies along an axis. The first and the last bin are never empty. */
    private int[] bins(double[] axis) {
        double[] places = Arrays.stream(members)
                .mapToDouble(m -> axis[0] * offset(m, 0) + axis[1] * offset(m, 1) + axis[2] * offset(m, 2))
                .toArray();
        DoubleSummaryStatistics range = Arrays.stream(places).summaryStatistics();
        double binsPerUnit = (BINS - 1) / (range.getMax() - range.getMin());
        return Arrays.stream(places)
                .mapToInt(place -> (int) Math.round((place - range.getMin()) * binsPerUnit))
                .toArray();
    }

    /** The first bin of the upper part that leaves the least variance. */
    private int bestCut(int[] bins) {
        double[] weights = new double[BINS];
        double moment = 0;
        for (int i = 0; i < bins.length; i++) {
            weights[bins[i]] += histogram.weight(members[i]);
            moment += histogram.weight(members[i]) * bins[i];
        }
        int best = 1;
        double bestGain = 0;
        double below = 0;
        double momentBelow = 0;
        for (int cut = 1; cut < BINS; cut++) {
            below += weights[cut - 1];
            momentBelow += weights[cut - 1] * (cut - 1);
            double apart = (moment - momentBelow) / (weight - below) - momentBelow / below;
            double gain = apart * apart * below * (weight - below);
            if (gain > bestGain) {
                best = cut;
                bestGain = gain;
            }
        }
        return best;
    }

    private Cluster part(IntStream places) {
        return new Cluster(histogram, places.map(i -> members[i]).toArray());
    }

    private double bitsToName(Cluster part) {
        return part.mentions == 0 ? 0 : part.mentions * Math.log(mentions / part.mentions) / Math.log(2);
    }

    private double offset(int member, int channel) {
        return Colours.sample(histogram.colour(member), channel) - mean[channel];
    }
}
