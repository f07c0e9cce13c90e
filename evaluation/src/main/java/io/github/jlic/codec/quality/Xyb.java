package io.github.jlic.codec.quality;

import java.util.List;

/**
 * The colour space of {@link Ssimulacra2}: JPEG XL's XYB, moved and stretched to run from about 0 to 1.
 *
 * <pre>
 * cone    = cbrt(CONES * linear RGB + BIAS) - cbrt(BIAS)
 * channel = channel.ofCones() * cone + channel.offset()
 * </pre>
 */
public final class Xyb {
    /** The light that every cone gets in the dark. */
    public static final double BIAS = 0.0037930732552754493;

    /** The long, medium and short cones, from red, green and blue. */
    public static final List<Mix> CONES = List.of(
            new Mix(0.30, 0.622, 0.078),
            new Mix(0.23, 0.692, 0.078),
            new Mix(0.243422689245478, 0.204767444244968, 0.551809866509554));

    /** A row of a matrix. */
    public record Mix(double first, double second, double third) {
        void apply(float[][] planes, double offset, float[] out) {
            mix((float) first, planes[0], (float) second, planes[1], (float) third, planes[2], (float) offset, out);
        }
    }

    /** Red against green, lightness, and blue against yellow. */
    public enum Channel {
        X,
        Y,
        B;

        public Mix ofCones() {
            return switch (this) {
                case X -> new Mix(7, -7, 0);
                case Y -> new Mix(0.5, 0.5, 0);
                case B -> new Mix(-0.5, -0.5, 1);
            };
        }

        public double offset() {
            return switch (this) {
                case X -> 0.42;
                case Y -> 0.01;
                case B -> 0.55;
            };
        }
    }

    private static final float DARK = (float) Math.cbrt(BIAS);

    private final float[][] cones;
    private final float[] light;

    /** A converter for rows of this width. */
    Xyb(int width) {
        cones = new float[3][width];
        light = new float[width];
    }

    /** Takes a row as planes of linear red, green and blue from 0 to 1. */
    void load(float[][] rgb) {
        for (int cone = 0; cone < cones.length; cone++) {
            CONES.get(cone).apply(rgb, BIAS, light);
            roughCubeRoot(light, cones[cone]);
            refineAndCentre(light, cones[cone]);
        }
    }

    /** One channel of the row. */
    void get(Channel channel, float[] out) {
        channel.ofCones().apply(cones, channel.offset(), out);
    }

    private static void mix(float p, float[] a, float q, float[] b, float r, float[] c, float offset, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = p * a[i] + q * b[i] + r * c[i] + offset;
        }
    }

    /** Within 1% from BIAS to 1. The JIT vectorises square roots, but not {@link Math#cbrt}. */
    private static void roughCubeRoot(float[] in, float[] out) {
        for (int i = 0; i < out.length; i++) {
            float root = (float) Math.sqrt((float) Math.sqrt(in[i]));
            out[i] = root * (0.44711f + root * (0.82272f - 0.27218f * root));
        }
    }

    /** A step of Halley's method, which cubes the error. */
    private static void refineAndCentre(float[] in, float[] roots) {
        for (int i = 0; i < roots.length; i++) {
            float root = roots[i];
            float cube = root * root * root;
            roots[i] = root + root * (in[i] - cube) / (cube + cube + in[i]) - DARK;
        }
    }
}
