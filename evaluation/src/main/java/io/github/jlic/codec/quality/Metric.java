package io.github.jlic.codec.quality;

import java.util.OptionalDouble;

/** The measures of quality. Higher is better in each. */
public enum Metric {
    PSNR_RGB("psnr-rgb", "PSNR"),
    PSNR_Y("psnr-y", "Luma PSNR"),
    SSIM_RGB("ssim-rgb", "SSIM"),
    MS_SSIM_RGB("ms-ssim-rgb", "MS-SSIM");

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

    /** Empty for a picture that is too small. A PSNR is infinite when there is no error. */
    public OptionalDouble of(Distortion distortion) {
        return switch (this) {
            case PSNR_RGB -> OptionalDouble.of(Distortion.psnr(distortion.mse()));
            case PSNR_Y -> OptionalDouble.of(Distortion.psnr(distortion.lumaMse()));
            case SSIM_RGB -> distortion.ssim();
            case MS_SSIM_RGB -> distortion.msSsim();
        };
    }

    /** Whether values run from 0 to 1 instead of being in dB. */
    public boolean isSimilarity() {
        return this == SSIM_RGB || this == MS_SSIM_RGB;
    }

    /** A value on the scale that curves use: a similarity s becomes -10 log10(1 - s). */
    public double decibels(double value) {
        return isSimilarity() ? -10 * Math.log10(1 - value) : value;
    }
}
