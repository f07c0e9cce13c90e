package io.github.jlic.codec.quality;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.quality.Ssimulacra2Weights.Kind;
import io.github.jlic.codec.quality.Ssimulacra2Weights.Norm;
import io.github.jlic.codec.quality.Xyb.Channel;
import io.github.jlic.parallel.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * SSIMULACRA 2.1 (Jon Sneyers, 2023): how good a picture looks beside its original. 100 is no difference, 90 is
 * visually lossless, 70 high, 50 medium and 30 low quality; a score can be negative.
 *
 * <pre>
 * linear RGB -> halved five times -> {@link Xyb} -> three errors a pixel -> two norms -> {@link Ssimulacra2Weights}
 * </pre>
 */
public final class Ssimulacra2 {
    /** The shortest side that has a score. */
    public static final int MIN_SIDE = 8;

    /**
     * The window of the local means, from its middle outwards: the response of libjxl's recursive Gaussian of sigma 1.5.
     * Outside the picture lie zeros.
     */
    public static final List<Double> WINDOW = List.of(0.264621, 0.212929, 0.109335, 0.036011, 0.009414);

    /** Added to the variances in SSIM. */
    public static final double STABILISER = 0.0009;

    /** The factor of the weighted sum of the norms. */
    public static final double GAIN = 0.9562382616834844;

    /** Planes with no larger weight are half of the work, and move a score by about 0.001. */
    private static final double NEGLIGIBLE = 0.001;

    private static final float DARK = 0.1f;
    private static final float LIGHT = 0.9f;

    record Term(Channel channel, int scale, Norm norm, Kind kind, double weight) {}

    private Ssimulacra2() {}

    /**
     * The score, or nothing if a side is under 8 pixels. The sizes must be equal. Samples of either depth are taken for
     * sRGB, and grey is repeated. Transparent pictures get the worse of their scores over a dark and a light grey.
     *
     * <p>A thread holds about 1 kB for each column. The score does not depend on the number of threads.
     */
    public static OptionalDouble score(Picture original, Picture distorted, Workers workers) {
        Distortion.requireSameSize(original, distorted);
        if (Math.min(original.width(), original.height()) < MIN_SIDE) {
            return OptionalDouble.empty();
        }
        double error = error(original, distorted, DARK, workers);
        if (!original.isOpaque() || !distorted.isOpaque()) {
            error = Math.max(error, error(original, distorted, LIGHT, workers));
        }
        return OptionalDouble.of(scoreOf(error));
    }

    /** The score for a weighted sum of the norms times {@link #GAIN}, which grows about as the squared error does. */
    public static double scoreOf(double error) {
        double stretched = error * (2.326765642916932 + error * (6.248496625763138e-5 * error - 0.020884521182843837));
        return 100 - 10 * Math.pow(stretched, 0.6276336467831387);
    }

    /** A length at a scale. */
    static int side(int pixels, int scale) {
        return Math.ceilDiv(pixels, 1 << scale);
    }

    private static double error(Picture original, Picture distorted, float background, Workers workers) {
        int width = original.width();
        int height = original.height();
        List<Term> terms = terms(Math.min(width, height));
        List<Integer> tops = IntStream.iterate(0, top -> top < height, top -> top + StripErrors.HEIGHT)
                .boxed()
                .toList();
        List<double[]> strips = workers.map(
                tops,
                top -> new StripErrors(terms, width, height, top)
                        .measure(new LinearLight(original, background), new LinearLight(distorted, background)));
        double total = 0;
        for (int i = 0; i < terms.size(); i++) {
            Term term = terms.get(i);
            double mean = 0;
            for (double[] sums : strips) {
                mean += sums[i] / side(width, term.scale) / side(height, term.scale);
            }
            total += term.weight * (term.norm == Norm.MEAN ? mean : Math.pow(mean, 0.25));
        }
        return GAIN * total;
    }

    /** A picture is halved for as long as it has 8 pixels a side. */
    private static List<Term> terms(int shortSide) {
        int scales = 1;
        while (scales < Ssimulacra2Weights.SCALES && side(shortSide, scales - 1) >= MIN_SIDE) {
            scales++;
        }
        List<Term> terms = new ArrayList<>();
        for (Channel channel : Channel.values()) {
            for (int scale = 0; scale < scales; scale++) {
                List<Term> plane = termsOfPlane(scales, channel, scale);
                if (plane.stream().anyMatch(term -> term.weight > NEGLIGIBLE)) {
                    terms.addAll(plane);
                }
            }
        }
        return terms;
    }

    private static List<Term> termsOfPlane(int scales, Channel channel, int scale) {
        List<Term> terms = new ArrayList<>();
        for (Norm norm : Norm.values()) {
            for (Kind kind : Kind.values()) {
                terms.add(new Term(
                        channel, scale, norm, kind, Ssimulacra2Weights.of(scales, channel, scale, norm, kind)));
            }
        }
        return terms;
    }
}
