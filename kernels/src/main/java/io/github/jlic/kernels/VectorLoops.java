package io.github.jlic.kernels;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * All the code that uses the Vector API. It crawls until the optimising compiler has it, so there is little of it, and no
 * branch that a later call might be the first to take. The launchers name this class, to have it compiled at once.
 */
final class VectorLoops {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED.length() > Kernels.ALIGNMENT
            ? FloatVector.SPECIES_512
            : FloatVector.SPECIES_PREFERRED;
    static final int LANES = SPECIES.length();
    static final boolean ARM = System.getProperty("os.arch").equals("aarch64");

    /** AVX-512 and NEON have 32 registers, enough for the sums of four vectors of outputs. AVX2 has room for two. */
    private static final boolean WIDE = LANES == 16 || ARM;

    static final int PANEL = (WIDE ? 4 : 2) * LANES;

    private VectorLoops() {}

    /** Four positions, a to d, by one panel. */
    static void multiply(
            float[] inputs, int from, int step, int depth, float[] panel, float[] sums, int to, int sumStep) {
        FloatVector a0 = FloatVector.fromArray(SPECIES, panel, 0), b0 = a0, c0 = a0, d0 = a0;
        FloatVector a1 = FloatVector.fromArray(SPECIES, panel, LANES), b1 = a1, c1 = a1, d1 = a1;
        FloatVector a2 = WIDE ? FloatVector.fromArray(SPECIES, panel, 2 * LANES) : a0, b2 = a2, c2 = a2, d2 = a2;
        FloatVector a3 = WIDE ? FloatVector.fromArray(SPECIES, panel, 3 * LANES) : a0, b3 = a3, c3 = a3, d3 = a3;
        for (int k = 0; k < depth; k++) {
            int row = (k + 1) * PANEL;
            FloatVector a = FloatVector.broadcast(SPECIES, inputs[from + k]);
            FloatVector b = FloatVector.broadcast(SPECIES, inputs[from + step + k]);
            FloatVector c = FloatVector.broadcast(SPECIES, inputs[from + 2 * step + k]);
            FloatVector d = FloatVector.broadcast(SPECIES, inputs[from + 3 * step + k]);
            FloatVector w0 = FloatVector.fromArray(SPECIES, panel, row);
            a0 = a.fma(w0, a0);
            b0 = b.fma(w0, b0);
            c0 = c.fma(w0, c0);
            d0 = d.fma(w0, d0);
            FloatVector w1 = FloatVector.fromArray(SPECIES, panel, row + LANES);
            a1 = a.fma(w1, a1);
            b1 = b.fma(w1, b1);
            c1 = c.fma(w1, c1);
            d1 = d.fma(w1, d1);
            if (WIDE) {
                FloatVector w2 = FloatVector.fromArray(SPECIES, panel, row + 2 * LANES);
                a2 = a.fma(w2, a2);
                b2 = b.fma(w2, b2);
                c2 = c.fma(w2, c2);
                d2 = d.fma(w2, d2);
                FloatVector w3 = FloatVector.fromArray(SPECIES, panel, row + 3 * LANES);
                a3 = a.fma(w3, a3);
                b3 = b.fma(w3, b3);
                c3 = c.fma(w3, c3);
                d3 = d.fma(w3, d3);
            }
        }
        a0.intoArray(sums, to);
        a1.intoArray(sums, to + LANES);
        if (WIDE) {
            a2.intoArray(sums, to + 2 * LANES);
            a3.intoArray(sums, to + 3 * LANES);
        }
        b0.intoArray(sums, to + sumStep);
        b1.intoArray(sums, to + sumStep + LANES);
        if (WIDE) {
            b2.intoArray(sums, to + sumStep + 2 * LANES);
            b3.intoArray(sums, to + sumStep + 3 * LANES);
        }
        c0.intoArray(sums, to + 2 * sumStep);
        c1.intoArray(sums, to + 2 * sumStep + LANES);
        if (WIDE) {
            c2.intoArray(sums, to + 2 * sumStep + 2 * LANES);
            c3.intoArray(sums, to + 2 * sumStep + 3 * LANES);
        }
        d0.intoArray(sums, to + 3 * sumStep);
        d1.intoArray(sums, to + 3 * sumStep + LANES);
        if (WIDE) {
            d2.intoArray(sums, to + 3 * sumStep + 2 * LANES);
            d3.intoArray(sums, to + 3 * sumStep + 3 * LANES);
        }
    }

    /** Slides nine taps along three rows, for one vector of channels. Each input is loaded once. */
    static void addPatch(
            float[] top,
            float[] middle,
            float[] bottom,
            int from,
            int step,
            int width,
            float[] taps,
            int tap,
            float[] sums,
            int to) {
        FloatVector w0 = FloatVector.fromArray(SPECIES, taps, tap);
        FloatVector w1 = FloatVector.fromArray(SPECIES, taps, tap + LANES);
        FloatVector w2 = FloatVector.fromArray(SPECIES, taps, tap + 2 * LANES);
        FloatVector w3 = FloatVector.fromArray(SPECIES, taps, tap + 3 * LANES);
        FloatVector w4 = FloatVector.fromArray(SPECIES, taps, tap + 4 * LANES);
        FloatVector w5 = FloatVector.fromArray(SPECIES, taps, tap + 5 * LANES);
        FloatVector w6 = FloatVector.fromArray(SPECIES, taps, tap + 6 * LANES);
        FloatVector w7 = FloatVector.fromArray(SPECIES, taps, tap + 7 * LANES);
        FloatVector w8 = FloatVector.fromArray(SPECIES, taps, tap + 8 * LANES);
        FloatVector a = FloatVector.fromArray(SPECIES, top, from);
        FloatVector b = FloatVector.fromArray(SPECIES, middle, from);
        FloatVector c = FloatVector.fromArray(SPECIES, bottom, from);
        FloatVector next = c.fma(w6, b.fma(w3, a.mul(w0)));
        a = FloatVector.fromArray(SPECIES, top, from + step);
        b = FloatVector.fromArray(SPECIES, middle, from + step);
        c = FloatVector.fromArray(SPECIES, bottom, from + step);
        FloatVector current = c.fma(w7, b.fma(w4, a.fma(w1, next)));
        next = c.fma(w6, b.fma(w3, a.mul(w0)));
        for (int x = 0; x < width; x++) {
            a = FloatVector.fromArray(SPECIES, top, from + (x + 2) * step);
            b = FloatVector.fromArray(SPECIES, middle, from + (x + 2) * step);
            c = FloatVector.fromArray(SPECIES, bottom, from + (x + 2) * step);
            c.fma(w8, b.fma(w5, a.fma(w2, current)))
                    .add(FloatVector.fromArray(SPECIES, sums, to + x * step))
                    .intoArray(sums, to + x * step);
            current = c.fma(w7, b.fma(w4, a.fma(w1, next)));
            next = c.fma(w6, b.fma(w3, a.mul(w0)));
        }
    }
}
