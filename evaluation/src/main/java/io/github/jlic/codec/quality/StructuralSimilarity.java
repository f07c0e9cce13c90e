package io.github.jlic.codec.quality;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * SSIM and MS-SSIM (Wang, Simoncelli and Bovik, 2003) with the conventions of pytorch-msssim, which published results
 * use. Rows stream through a pyramid of scales, so no whole picture is held.
 */
final class StructuralSimilarity {
    private static final double[] SCALE_WEIGHTS = {0.0448, 0.2856, 0.3001, 0.2363, 0.1333};
    private static final int MULTI_SCALE_SIDE = 161;

    private final List<SimilarityScale> scales = new ArrayList<>();
    private final List<Halver> sums = new ArrayList<>();
    private final List<Halver> differences = new ArrayList<>();

    StructuralSimilarity(int width, int height) {
        int side = Math.min(width, height);
        int count = side >= MULTI_SCALE_SIDE ? SCALE_WEIGHTS.length : side >= SimilarityScale.WINDOW ? 1 : 0;
        for (int i = 0; i < count; i++) {
            scales.add(new SimilarityScale(width));
            sums.add(new Halver(width, height));
            differences.add(new Halver(width, height));
            width = (width + 1) / 2;
            height = (height + 1) / 2;
        }
    }

    /** Takes the next row of the two pictures, as their sum and their difference. */
    void add(float[] sum, float[] difference) {
        for (int i = 0; i < scales.size(); i++) {
            scales.get(i).add(sum, difference);
            sums.get(i).add(sum);
            differences.get(i).add(difference);
            if (!sums.get(i).complete) {
                return;
            }
            sum = sums.get(i).half;
            difference = differences.get(i).half;
        }
    }

    OptionalDouble single() {
        if (scales.isEmpty()) {
            return OptionalDouble.empty();
        }
        SimilarityScale finest = scales.getFirst();
        return OptionalDouble.of((finest.similarity(0) + finest.similarity(1) + finest.similarity(2)) / 3);
    }

    OptionalDouble multiScale() {
        if (scales.size() < SCALE_WEIGHTS.length) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of((multiScale(0) + multiScale(1) + multiScale(2)) / 3);
    }

    private double multiScale(int channel) {
        double product = 1;
        for (int i = 0; i < scales.size(); i++) {
            SimilarityScale scale = scales.get(i);
            double term = i == scales.size() - 1 ? scale.similarity(channel) : scale.structure(channel);
            product *= Math.pow(Math.max(term, 0), SCALE_WEIGHTS[i]);
        }
        return product;
    }

    /** The 2x2 mean. An odd side gets a leading zero, which counts in the mean. */
    private static final class Halver {
        private final float[] pair;
        private final float[] half;
        private final int padding;
        private boolean complete;

        Halver(int width, int height) {
            padding = 3 * (width % 2);
            pair = new float[3 * width];
            half = new float[3 * ((width + 1) / 2)];
            complete = height % 2 == 0;
        }

        void add(float[] row) {
            complete = !complete;
            if (!complete) {
                System.arraycopy(row, 0, pair, 0, row.length);
                return;
            }
            for (int i = 0; i < row.length; i++) {
                pair[i] = 0.25f * (pair[i] + row[i]);
            }
            System.arraycopy(pair, 0, half, 0, padding);
            for (int from = padding, to = padding; to < half.length; from += 6, to += 3) {
                half[to] = pair[from] + pair[from + 3];
                half[to + 1] = pair[from + 1] + pair[from + 4];
                half[to + 2] = pair[from + 2] + pair[from + 5];
            }
        }
    }
}
