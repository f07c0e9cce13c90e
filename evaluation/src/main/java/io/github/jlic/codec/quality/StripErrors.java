package io.github.jlic.codec.quality;

import static io.github.jlic.codec.quality.PlaneErrors.REACH;

import io.github.jlic.codec.quality.Ssimulacra2.Term;
import io.github.jlic.codec.quality.Xyb.Channel;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The errors of {@link Ssimulacra2} in a strip of a picture. Rows stream through the scales, and few are held. */
final class StripErrors {
    /** The rows of a strip: a multiple of the 32 that make one row of the coarsest scale. */
    static final int HEIGHT = 512;

    private final List<Term> terms;
    private final List<Scale> scales;
    private final int from;
    private final int to;

    /** For the strip that starts at row {@code top} of a picture of this size. */
    StripErrors(List<Term> terms, int width, int height, int top) {
        this.terms = terms;
        int coarsest = terms.stream().mapToInt(Term::scale).max().orElseThrow();
        int bottom = Math.min(height, top + HEIGHT);
        from = Math.max(0, top - (REACH << coarsest));
        to = Math.min(height, bottom + (REACH << coarsest));
        scales = IntStream.rangeClosed(0, coarsest)
                .mapToObj(scale -> new Scale(
                        terms.stream().filter(term -> term.scale() == scale).toList(),
                        Ssimulacra2.side(width, scale),
                        Ssimulacra2.side(height, scale),
                        Ssimulacra2.side(top, scale),
                        Ssimulacra2.side(bottom, scale)))
                .toList();
    }

    /** For each term, the sum of its errors or of their fourth powers. */
    double[] measure(LinearLight original, LinearLight distorted) {
        for (int y = from; y < to; y++) {
            add(0, y, original.row(y), distorted.row(y));
        }
        return terms.stream()
                .mapToDouble(term -> scales.get(term.scale()).sum(term))
                .toArray();
    }

    private void add(int level, int y, float[][] original, float[][] distorted) {
        Scale scale = scales.get(level);
        scale.add(y, original, distorted);
        if (level + 1 < scales.size()) {
            halve(original, y, scale.halfOriginal);
            halve(distorted, y, scale.halfDistorted);
            if (y % 2 == 1 || y == scale.height - 1) {
                add(level + 1, y / 2, scale.halfOriginal, scale.halfDistorted);
            }
        }
    }

    /** Leaves the 2x2 means after an odd row. A last row or column without a partner stands for both. */
    private static void halve(float[][] planes, int y, float[][] halves) {
        float share = y % 2 == 0 ? 1 : 0.5f;
        for (int c = 0; c < planes.length; c++) {
            float[] row = planes[c];
            float[] half = halves[c];
            for (int x = 0; x < half.length; x++) {
                float pair = 0.5f * (row[2 * x] + row[Math.min(2 * x + 1, row.length - 1)]);
                half[x] = share * pair + (1 - share) * half[x];
            }
        }
    }

    private static final class Scale {
        private final Map<Channel, PlaneErrors> planes = new EnumMap<>(Channel.class);
        private final Xyb originalXyb;
        private final Xyb distortedXyb;
        private final float[][] halfOriginal;
        private final float[][] halfDistorted;
        private final int height;
        private final int top;
        private final int bottom;

        Scale(List<Term> terms, int width, int height, int top, int bottom) {
            this.height = height;
            this.top = top;
            this.bottom = bottom;
            terms.forEach(term -> planes.computeIfAbsent(term.channel(), _ -> new PlaneErrors(width)));
            originalXyb = new Xyb(width);
            distortedXyb = new Xyb(width);
            halfOriginal = new float[3][Ssimulacra2.side(width, 1)];
            halfDistorted = new float[3][Ssimulacra2.side(width, 1)];
            addZeros(REACH - top);
        }

        void add(int y, float[][] original, float[][] distorted) {
            if (y >= top - REACH && y < bottom + REACH) {
                originalXyb.load(original);
                distortedXyb.load(distorted);
                planes.forEach((channel, plane) -> plane.add(originalXyb, distortedXyb, channel));
            }
            if (y == height - 1) {
                addZeros(bottom + REACH - height);
            }
        }

        double sum(Term term) {
            return Objects.requireNonNull(planes.get(term.channel())).sum(term.kind(), term.norm());
        }

        private void addZeros(int rows) {
            for (int i = 0; i < rows; i++) {
                planes.values().forEach(PlaneErrors::addZeros);
            }
        }
    }
}
