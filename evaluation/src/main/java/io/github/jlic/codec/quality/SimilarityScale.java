package io.github.jlic.codec.quality;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The terms of SSIM at one scale.
 *
 * <p>Written in the sum s and the difference d of the pictures, the structure term is 1 - var(d) / ((var(s) + var(d))
 * / 2 + C2), and the luminance term is the same in squared means. That takes four filters instead of five, and stays
 * accurate in floats when the pictures are close.
 */
final class SimilarityScale {
    /** The side of the window. */
    static final int WINDOW = 11;

    private static final List<Double> TAPS = IntStream.rangeClosed(0, WINDOW / 2)
            .mapToObj(distance -> Math.exp(-distance * distance / (2 * 1.5 * 1.5)))
            .toList();
    private static final float C1 = (float) Math.pow(0.01 * 255, 2);
    private static final float C2 = (float) Math.pow(0.03 * 255, 2);
    /** Taken off the sums before squaring, to keep their variance accurate. */
    private static final float CENTRE = 255;

    private final GaussianWindow sumMean;
    private final GaussianWindow sumPower;
    private final GaussianWindow differenceMean;
    private final GaussianWindow differencePower;
    private final float[] centred;
    private final float[] squared;
    private final float[] structureLoss;
    private final float[] similarityLoss;
    private final double[] structureTotals = new double[3];
    private final double[] similarityTotals = new double[3];
    private long windows;

    SimilarityScale(int width) {
        sumMean = new GaussianWindow(TAPS, 3, width);
        sumPower = new GaussianWindow(TAPS, 3, width);
        differenceMean = new GaussianWindow(TAPS, 3, width);
        differencePower = new GaussianWindow(TAPS, 3, width);
        centred = new float[3 * width];
        squared = new float[3 * width];
        structureLoss = new float[sumMean.row().length];
        similarityLoss = new float[structureLoss.length];
    }

    void add(float[] sum, float[] difference) {
        centre(sum, centred);
        sumMean.add(centred);
        sumPower.add(square(centred, squared));
        differenceMean.add(difference);
        differencePower.add(square(difference, squared));
        if (sumMean.isFull()) {
            structureLoss(sumMean.row(), sumPower.row(), differenceMean.row(), differencePower.row(), structureLoss);
            similarityLoss(sumMean.row(), differenceMean.row(), structureLoss, similarityLoss);
            addByChannel(structureLoss, structureTotals);
            addByChannel(similarityLoss, similarityTotals);
            windows += structureLoss.length / 3;
        }
    }

    /** The mean contrast and structure term. */
    double structure(int channel) {
        return 1 - structureTotals[channel] / windows;
    }

    /** The mean SSIM. */
    double similarity(int channel) {
        return 1 - similarityTotals[channel] / windows;
    }

    private static void centre(float[] in, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = in[i] - CENTRE;
        }
    }

    private static float[] square(float[] in, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = in[i] * in[i];
        }
        return out;
    }

    private static void structureLoss(float[] s, float[] ss, float[] d, float[] dd, float[] out) {
        for (int i = 0; i < out.length; i++) {
            float variance = dd[i] - d[i] * d[i];
            out[i] = variance / (0.5f * (ss[i] - s[i] * s[i] + variance) + C2);
        }
    }

    private static void similarityLoss(float[] s, float[] d, float[] structureLoss, float[] out) {
        for (int i = 0; i < out.length; i++) {
            float sum = s[i] + CENTRE;
            float shift = d[i] * d[i];
            float luminanceLoss = shift / (0.5f * (sum * sum + shift) + C1);
            out[i] = luminanceLoss + structureLoss[i] - luminanceLoss * structureLoss[i];
        }
    }

    private static void addByChannel(float[] rgb, double[] totals) {
        double red = 0;
        double green = 0;
        double blue = 0;
        for (int i = 0; i < rgb.length; i += 3) {
            red += rgb[i];
            green += rgb[i + 1];
            blue += rgb[i + 2];
        }
        totals[0] += red;
        totals[1] += green;
        totals[2] += blue;
    }
}
