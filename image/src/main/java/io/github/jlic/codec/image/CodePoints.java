package io.github.jlic.codec.image;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/** A colour space named by the code points of ITU-T H.273, as in PNG's cICP chunk. */
record CodePoints(int primaries, int transfer, int matrix, boolean fullRange) {
    static final CodePoints SRGB = new CodePoints(1, 13, 0, true);

    private static final int PQ = 16;
    private static final int HLG = 18;

    /** Paper white in a picture of high dynamic range (ITU-R BT.2408), in cd/m². */
    private static final double REFERENCE_WHITE = 203;

    static CodePoints of(byte[] chunk) {
        return new CodePoints(chunk[0] & 0xFF, chunk[1] & 0xFF, chunk[2] & 0xFF, chunk[3] != 0);
    }

    boolean isHighDynamicRange() {
        return transfer == PQ || transfer == HLG;
    }

    /** The same space as a profile, in which all that is brighter than paper white is white. */
    Optional<byte[]> asProfile(boolean grey) {
        if (matrix != 0) {
            return Optional.empty();
        }
        DoubleUnaryOperator signal = v -> fullRange ? v : Math.clamp((v * 255 - 16) / 219, 0, 1);
        return curve().flatMap(curve ->
                chromaticities().map(xy -> MatrixProfile.create(grey, "PNG code points", signal.andThen(curve), xy)));
    }

    /** Of white, red, green and blue. */
    private Optional<double[]> chromaticities() {
        return Optional.ofNullable(
                switch (primaries) {
                    case 1 -> new double[] {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};
                    case 5 -> new double[] {0.3127, 0.329, 0.64, 0.33, 0.29, 0.6, 0.15, 0.06};
                    case 6, 7 -> new double[] {0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07};
                    case 9 -> new double[] {0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046};
                    case 11 -> new double[] {0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06};
                    case 12 -> new double[] {0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06};
                    default -> null;
                });
    }

    /** From signal to light. */
    private Optional<DoubleUnaryOperator> curve() {
        return switch (transfer) {
            case 1, 6, 14, 15 -> Optional.of(v -> v < 0.081 ? v / 4.5 : Math.pow((v + 0.099) / 1.099, 1 / 0.45));
            case 4 -> Optional.of(v -> Math.pow(v, 2.2));
            case 5 -> Optional.of(v -> Math.pow(v, 2.8));
            case 8 -> Optional.of(v -> v);
            case 13 -> Optional.of(v -> v <= 0.04045 ? v / 12.92 : Math.pow((v + 0.055) / 1.055, 2.4));
            case PQ -> Optional.of(v -> perceptualQuantiser(v) / REFERENCE_WHITE);
            case HLG -> Optional.of(v -> hybridLogGamma(v) / REFERENCE_WHITE);
            default -> Optional.empty();
        };
    }

    private static double perceptualQuantiser(double signal) {
        double power = Math.pow(signal, 1 / 78.84375);
        return 10_000 * Math.pow(Math.max(0, power - 0.8359375) / (18.8515625 - 18.6875 * power), 16_384 / 2610.0);
    }

    /** On a display of 1000 cd/m². */
    private static double hybridLogGamma(double signal) {
        double scene =
                signal <= 0.5 ? signal * signal / 3 : (Math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
        return 1000 * Math.pow(scene, 1.2);
    }
}
