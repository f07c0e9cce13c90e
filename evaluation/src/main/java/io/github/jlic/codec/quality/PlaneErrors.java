package io.github.jlic.codec.quality;

import io.github.jlic.codec.quality.Ssimulacra2Weights.Kind;
import io.github.jlic.codec.quality.Ssimulacra2Weights.Norm;
import java.util.Arrays;

/** Adds up the errors of {@link Ssimulacra2} in one channel at one scale, over a stream of rows. */
@SuppressWarnings("EnumOrdinal") // its sums are laid out in the order of the enums
final class PlaneErrors {
    /** How many rows the errors of a row depend on, above it and below. */
    static final int REACH = Ssimulacra2.WINDOW.size() - 1;

    private static final float STABILISER = (float) Ssimulacra2.STABILISER;

    private final GaussianWindow originalMean;
    private final GaussianWindow distortedMean;
    private final GaussianWindow power;
    private final GaussianWindow differencePower;
    private final float[][] originals;
    private final float[][] distorteds;
    private final float[] padded;
    private final float[] first;
    private final float[] second;
    /** By kind, norm and column: the JIT would not vectorise a sum along a row. */
    private final float[][][] sums;

    private int rows;

    PlaneErrors(int width) {
        padded = new float[width + 2 * REACH];
        originalMean = new GaussianWindow(Ssimulacra2.WINDOW, 1, padded.length);
        distortedMean = new GaussianWindow(Ssimulacra2.WINDOW, 1, padded.length);
        power = new GaussianWindow(Ssimulacra2.WINDOW, 1, padded.length);
        differencePower = new GaussianWindow(Ssimulacra2.WINDOW, 1, padded.length);
        originals = new float[REACH + 1][width];
        distorteds = new float[REACH + 1][width];
        first = new float[width];
        second = new float[width];
        sums = new float[Kind.values().length][Norm.values().length][width];
    }

    /** Takes the next row. The first and the last {@link #REACH} rows serve only as neighbours. */
    void add(Xyb original, Xyb distorted, Xyb.Channel channel) {
        original.get(channel, originals[slot()]);
        distorted.get(channel, distorteds[slot()]);
        advance();
    }

    /** Takes a row that lies outside the picture. */
    void addZeros() {
        Arrays.fill(originals[slot()], 0);
        Arrays.fill(distorteds[slot()], 0);
        advance();
    }

    /** The sum of the errors, or of their fourth powers. */
    double sum(Kind kind, Norm norm) {
        double total = 0;
        for (float column : sums[kind.ordinal()][norm.ordinal()]) {
            total += column;
        }
        return total;
    }

    private int slot() {
        return rows % originals.length;
    }

    private void advance() {
        blur(originals[slot()], originalMean);
        blur(distorteds[slot()], distortedMean);
        squares(originals[slot()], distorteds[slot()], first, second);
        blur(first, power);
        blur(second, differencePower);
        rows++;
        if (power.isFull()) {
            spread(originalMean.row(), distortedMean.row(), power.row(), first);
            dissimilarity(originalMean.row(), distortedMean.row(), differencePower.row(), first, second);
            count(Kind.DISSIMILARITY, 1, second);
            // The oldest row that is kept lies in the middle of the window.
            edgeGain(originals[slot()], originalMean.row(), distorteds[slot()], distortedMean.row(), first);
            count(Kind.RINGING, 1, first);
            count(Kind.BLUR, -1, first);
        }
    }

    private void blur(float[] row, GaussianWindow window) {
        System.arraycopy(row, 0, padded, REACH, row.length);
        window.add(padded);
    }

    private void count(Kind kind, float sign, float[] errors) {
        float[][] byNorm = sums[kind.ordinal()];
        addPositive(sign, errors, byNorm[Norm.MEAN.ordinal()], byNorm[Norm.FOURTH.ordinal()]);
    }

    private static void squares(float[] a, float[] b, float[] both, float[] ofDifference) {
        for (int i = 0; i < both.length; i++) {
            float x = a[i];
            float y = b[i];
            both[i] = x * x + y * y;
            ofDifference[i] = (x - y) * (x - y);
        }
    }

    /** The sum of the two variances. */
    private static void spread(float[] meanA, float[] meanB, float[] power, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = power[i] - meanA[i] * meanA[i] - meanB[i] * meanB[i] + STABILISER;
        }
    }

    /** In terms of the difference, which stays accurate in floats when the pictures are close. */
    private static void dissimilarity(float[] meanA, float[] meanB, float[] error, float[] spread, float[] out) {
        for (int i = 0; i < out.length; i++) {
            float shift = (meanA[i] - meanB[i]) * (meanA[i] - meanB[i]);
            out[i] = shift + (1 - shift) * (error[i] - shift) / spread[i];
        }
    }

    private static void edgeGain(float[] a, float[] meanA, float[] b, float[] meanB, float[] out) {
        for (int i = 0; i < out.length; i++) {
            float before = Math.abs(a[i] - meanA[i]);
            out[i] = (Math.abs(b[i] - meanB[i]) - before) / (1 + before);
        }
    }

    private static void addPositive(float sign, float[] errors, float[] sums, float[] fourthPowers) {
        for (int i = 0; i < sums.length; i++) {
            float error = 0.5f * (sign * errors[i] + Math.abs(errors[i]));
            float square = error * error;
            sums[i] += error;
            fourthPowers[i] += square * square;
        }
    }
}
