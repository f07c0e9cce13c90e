package io.github.jlic.models;

import java.util.List;

/**
 * What a batch of images is coded for. An encoder and its decoder have the same.
 *
 * @param look whether the aim is the eye rather than PSNR
 * @param steps the quantiser step of each image
 */
public record Conditions(boolean look, List<Double> steps) {
    /** For where they make no difference, as when a network is only to be measured. */
    public static final Conditions TYPICAL = of(false, Rate.Variable.TYPICAL_STEP);

    /** For one image. */
    public static Conditions of(boolean look, double step) {
        return new Conditions(look, List.of(step));
    }
}
