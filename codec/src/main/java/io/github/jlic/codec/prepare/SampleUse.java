package io.github.jlic.codec.prepare;

import io.github.jlic.codec.format.SampleMapping;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;

/**
 * Which of its possible samples a picture uses. Deep pictures often hold measurements in a small part of their range,
 * which a model made for photographs would flatten.
 *
 * @param mapping spreads the samples that are used over the model's range
 * @param concentrated whether nearly all samples lie in narrow bands even so, as beside a hot pixel or a fill value
 */
public record SampleUse(SampleMapping mapping, boolean concentrated) {
    private static final int BINS = 256;
    private static final int FEWEST_BINS = BINS / 8;
    private static final double NEARLY_ALL = 0.99;

    /** Looks at the colour channels. */
    public static SampleUse of(Picture picture, boolean linearLight) {
        PictureLayout layout = picture.layout();
        int max = layout.maxSample();
        if (layout.depth() == 8) {
            return new SampleUse(new SampleMapping(0, max, linearLight), false);
        }
        long[] counts = histogram(picture);
        IntSummaryStatistics used = IntStream.rangeClosed(0, max)
                .filter(sample -> counts[sample] > 0)
                .summaryStatistics();
        int range = Math.max(used.getMax() - used.getMin(), SampleMapping.MIN_RANGE);
        // Light is measured from black.
        int low = linearLight ? 0 : Math.min(used.getMin(), max - range);
        int high = Math.max(used.getMax(), low + range);
        SampleMapping mapping = high - low > max / 2
                ? new SampleMapping(0, max, linearLight)
                : new SampleMapping(low, high, linearLight);
        long[] bins = new long[BINS];
        for (int sample = used.getMin(); sample <= used.getMax(); sample++) {
            bins[Math.round(mapping.toLevel(sample))] += counts[sample];
        }
        Arrays.sort(bins);
        long inFullest = Arrays.stream(bins, BINS - FEWEST_BINS, BINS).sum();
        return new SampleUse(mapping, inFullest >= NEARLY_ALL * layout.pixels() * layout.colourChannels());
    }

    private static long[] histogram(Picture picture) {
        long[] counts = new long[picture.layout().maxSample() + 1];
        int[] row = new int[picture.width()];
        for (int y = 0; y < picture.height(); y++) {
            for (int channel = 0; channel < picture.layout().colourChannels(); channel++) {
                picture.readChannel(channel, 0, y, row.length, 1, row);
                for (int sample : row) {
                    counts[sample]++;
                }
            }
        }
        return counts;
    }
}
