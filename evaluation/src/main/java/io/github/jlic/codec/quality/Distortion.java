package io.github.jlic.codec.quality;

import io.github.jlic.codec.image.Picture;
import java.util.OptionalDouble;

/**
 * How far a picture is from its original. Errors are on a scale of 0 to 255, after {@link Flattening}.
 *
 * @param mse one mean squared error over all three channels
 * @param lumaMse that of BT.709 luma, unrounded
 * @param ssim the mean over the channels; empty if a side is shorter than 11 pixels
 * @param msSsim the mean over the channels; empty unless both sides exceed 160 pixels
 */
public record Distortion(double mse, double lumaMse, OptionalDouble ssim, OptionalDouble msSsim) {
    /** Measures everything in one pass, with memory for a few dozen rows. The sizes must be equal. */
    public static Distortion between(Picture original, Picture distorted) {
        requireSameSize(original, distorted);
        int width = original.width();
        int height = original.height();
        var similarity = new StructuralSimilarity(width, height);
        double error = 0;
        double lumaError = 0;
        for (int y = 0; y < height; y++) {
            float[] sum = Flattening.row(original, y);
            float[] difference = Flattening.row(distorted, y);
            toSumAndDifference(sum, difference);
            error += squares(difference);
            lumaError += lumaSquares(difference);
            similarity.add(sum, difference);
        }
        double pixels = (double) width * height;
        return new Distortion(error / (3 * pixels), lumaError / pixels, similarity.single(), similarity.multiScale());
    }

    /** The PSNR in dB of a mean squared error on a scale of 0 to 255; infinite for 0. */
    public static double psnr(double mse) {
        return 10 * Math.log10(255 * 255 / mse);
    }

    public boolean identical() {
        return mse == 0;
    }

    static void requireSameSize(Picture original, Picture distorted) {
        if (original.width() != distorted.width() || original.height() != distorted.height()) {
            throw new IllegalArgumentException("the pictures differ in size: %dx%d and %dx%d"
                    .formatted(original.width(), original.height(), distorted.width(), distorted.height()));
        }
    }

    private static void toSumAndDifference(float[] first, float[] second) {
        for (int i = 0; i < first.length; i++) {
            float a = first[i];
            float b = second[i];
            first[i] = a + b;
            second[i] = a - b;
        }
    }

    private static double squares(float[] rgb) {
        double total = 0;
        for (int i = 0; i < rgb.length; i += 3) {
            total += rgb[i] * rgb[i] + rgb[i + 1] * rgb[i + 1] + rgb[i + 2] * rgb[i + 2];
        }
        return total;
    }

    private static double lumaSquares(float[] rgb) {
        double total = 0;
        for (int i = 0; i < rgb.length; i += 3) {
            double luma = 0.2126 * rgb[i] + 0.7152 * rgb[i + 1] + 0.0722 * rgb[i + 2];
            total += luma * luma;
        }
        return total;
    }
}
