package io.github.jlic.codec.image;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** Writes a version 2 ICC display profile from a curve and chromaticities. */
final class MatrixProfile {
    private static final int HEADER_BYTES = 128;
    private static final int CURVE_POINTS = 1024;
    private static final double[] D50 = {0.9642, 1, 0.8249};

    /** The cone responses to X, Y and Z in the Bradford adaptation. Matrices here are arrays of columns. */
    private static final double[][] BRADFORD = {
        {0.8951, -0.7502, 0.0389}, {0.2664, 1.7135, -0.0685}, {-0.1614, 0.0367, 1.0296}
    };

    private MatrixProfile() {}

    /** The chromaticities are x and y of white, red, green and blue. */
    static byte[] create(boolean grey, String name, double gamma, double[] chromaticities) {
        short fixedGamma = (short) Math.min(0xFFFF, Math.round(gamma * 256));
        return create(grey, name, tag("curv", 8).putInt(1).putShort(fixedGamma).array(), chromaticities);
    }

    /** With any curve from signal to light. */
    static byte[] create(boolean grey, String name, DoubleUnaryOperator curve, double[] chromaticities) {
        ByteBuffer table = ByteBuffer.allocate(12 + 2 * CURVE_POINTS);
        table.put(Bytes.of("curv")).putInt(0).putInt(CURVE_POINTS);
        for (int i = 0; i < CURVE_POINTS; i++) {
            double light = Math.clamp(curve.applyAsDouble(i / (CURVE_POINTS - 1.0)), 0, 1);
            table.putShort((short) Math.round(light * 0xFFFF));
        }
        return create(grey, name, table.array(), chromaticities);
    }

    private static byte[] create(boolean grey, String name, byte[] curve, double[] chromaticities) {
        Map<String, byte[]> tags = new LinkedHashMap<>();
        tags.put(
                "desc",
                tag("desc", 120).putInt(name.length() + 1).put(Bytes.of(name)).array());
        tags.put("cprt", tag("text", 8).put(Bytes.of("none")).array());
        tags.put("wtpt", putXyz(tag("XYZ ", 12), D50).array());
        if (grey) {
            tags.put("kTRC", curve);
        } else {
            double[][] primaries = primariesUnderD50(chromaticities);
            for (int c = 0; c < 3; c++) {
                tags.put(
                        "rgb".charAt(c) + "XYZ",
                        putXyz(tag("XYZ ", 12), primaries[c]).array());
                tags.put("rgb".charAt(c) + "TRC", curve);
            }
        }
        return assemble(grey, tags);
    }

    private static byte[] assemble(boolean grey, Map<String, byte[]> tags) {
        int offset = HEADER_BYTES + 4 + 12 * tags.size();
        int size = offset + tags.values().stream().mapToInt(data -> data.length).sum();
        ByteBuffer profile = ByteBuffer.allocate(size).putInt(size).putInt(0).putInt(0x0210_0000);
        profile.put(Bytes.of(grey ? "mntrGRAYXYZ " : "mntrRGB XYZ "));
        profile.putShort((short) 2000).putShort((short) 1).putShort((short) 1);
        profile.put(36, Bytes.of("acsp"));
        putXyz(profile.position(68), D50).position(HEADER_BYTES).putInt(tags.size());
        for (Map.Entry<String, byte[]> tag : tags.entrySet()) {
            profile.put(Bytes.of(tag.getKey())).putInt(offset).putInt(tag.getValue().length);
            profile.put(offset, tag.getValue());
            offset += tag.getValue().length;
        }
        return profile.array();
    }

    private static double[][] primariesUnderD50(double[] xy) {
        double[] white = {xy[0] / xy[1], 1, (1 - xy[0] - xy[1]) / xy[1]};
        double[][] primaries = new double[3][];
        Arrays.setAll(primaries, c -> new double[] {xy[2 * c + 2], xy[2 * c + 3], 1 - xy[2 * c + 2] - xy[2 * c + 3]});
        double[] strengths = solve(primaries, white);
        double[] from = multiply(BRADFORD, white);
        double[] to = multiply(BRADFORD, D50);
        for (int c = 0; c < 3; c++) {
            double[] cones = multiply(BRADFORD, primaries[c]);
            for (int i = 0; i < 3; i++) {
                cones[i] *= strengths[c] * to[i] / from[i];
            }
            primaries[c] = solve(BRADFORD, cones);
        }
        return primaries;
    }

    private static double[] multiply(double[][] m, double[] v) {
        double[] product = new double[3];
        Arrays.setAll(product, i -> m[0][i] * v[0] + m[1][i] * v[1] + m[2][i] * v[2]);
        return product;
    }

    /** Cramer's rule. */
    private static double[] solve(double[][] m, double[] v) {
        double whole = determinant(m[0], m[1], m[2]);
        return new double[] {
            determinant(v, m[1], m[2]) / whole, determinant(m[0], v, m[2]) / whole, determinant(m[0], m[1], v) / whole
        };
    }

    private static double determinant(double[] a, double[] b, double[] c) {
        return a[0] * (b[1] * c[2] - b[2] * c[1])
                - a[1] * (b[0] * c[2] - b[2] * c[0])
                + a[2] * (b[0] * c[1] - b[1] * c[0]);
    }

    private static ByteBuffer tag(String type, int size) {
        return ByteBuffer.allocate(8 + size).put(Bytes.of(type)).putInt(0);
    }

    private static ByteBuffer putXyz(ByteBuffer target, double[] xyz) {
        for (double value : xyz) {
            target.putInt((int) Math.round(value * 65536));
        }
        return target;
    }
}
