package io.github.jlic.codec.quality;

import java.util.Optional;
import java.util.OptionalDouble;

/** The measures of quality. Higher is better in all but Butteraugli. */
public enum Metric {
    PSNR_RGB("psnr-rgb", "PSNR"),
    PSNR_Y("psnr-y", "Luma PSNR"),
    SSIM_RGB("ssim-rgb", "SSIM"),
    MS_SSIM_RGB("ms-ssim-rgb", "MS-SSIM"),
    SSIMULACRA2("ssimulacra2", "SSIMULACRA2"),
    /** The 3-norm of libjxl's distance. */
    BUTTERAUGLI("butteraugli-3", "Butteraugli");

    private final String key;
    private final String label;

    Metric(String key, String label) {
        this.key = key;
        this.label = label;
    }

    /** The name in files and on the command line. */
    public String key() {
        return key;
    }

    /** The name for people. */
    public String label() {
        return label;
    }

    /**
     * Empty for a picture that is too small, and for the two perceptual metrics, which are no part of a distortion. A PSNR
     * is infinite when there is no error.
     */
    public OptionalDouble of(Distortion distortion) {
        return switch (this) {
            case PSNR_RGB -> OptionalDouble.of(Distortion.psnr(distortion.mse()));
            case PSNR_Y -> OptionalDouble.of(Distortion.psnr(distortion.lumaMse()));
            case SSIM_RGB -> distortion.ssim();
            case MS_SSIM_RGB -> distortion.msSsim();
            case SSIMULACRA2, BUTTERAUGLI -> OptionalDouble.empty();
        };
    }

    /**
     * A value on the scale of curves, where higher is better and no error is infinite: -10 log10(1 - s) for a
     * similarity, and -20 log10(d) for Butteraugli. SSIMULACRA2 is about logarithmic as it is.
     */
    public double decibels(double value) {
        return switch (this) {
            case PSNR_RGB, PSNR_Y -> value;
            case SSIM_RGB, MS_SSIM_RGB -> -10 * Math.log10(1 - value);
            case SSIMULACRA2 -> value >= 100 ? Double.POSITIVE_INFINITY : value;
            case BUTTERAUGLI -> -20 * Math.log10(value);
        };
    }

    /** What follows a figure on the scale of curves, with its space. */
    public String unit() {
        return this == SSIMULACRA2 ? "" : " dB";
    }

    /** The title of an axis on the scale of curves. */
    public String axis() {
        return switch (this) {
            case PSNR_RGB, PSNR_Y, SSIM_RGB, MS_SSIM_RGB -> label + " (dB)";
            case SSIMULACRA2 -> label + " (jlic is trained on it)";
            case BUTTERAUGLI -> label + " (dB: -20 log10 of the 3-norm)";
        };
    }

    /** What a reader must be told beside a figure in this metric. */
    public Optional<String> caveat() {
        return this == SSIMULACRA2
                ? Optional.of("jlic is trained on SSIMULACRA2, so that metric flatters it.")
                : Optional.empty();
    }
}
