package io.github.jlic.kernels;

import java.util.function.DoubleUnaryOperator;

/**
 * Work in place on the first values of arrays. The JIT vectorises a loop only if all its arrays have the same index, which is why
 * callers copy their operands to the start of one.
 */
final class Loops {
    /** Beyond this, a sigmoid is within a float's precision of 0 or 1. */
    private static final float SATURATED = 16;

    private Loops() {}

    static void add(float[] values, float[] others, int count) {
        for (int i = 0; i < count; i++) {
            values[i] += others[i];
        }
    }

    static void subtract(float[] values, float[] others, int count) {
        for (int i = 0; i < count; i++) {
            values[i] -= others[i];
        }
    }

    static void multiply(float[] values, float[] others, int count) {
        for (int i = 0; i < count; i++) {
            values[i] *= others[i];
        }
    }

    static void divide(float[] values, float[] others, int count) {
        for (int i = 0; i < count; i++) {
            values[i] /= others[i];
        }
    }

    static void atLeast(float[] values, float[] others, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = Math.max(values[i], others[i]);
        }
    }

    static void atMost(float[] values, float[] others, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = Math.min(values[i], others[i]);
        }
    }

    static void clamp(float[] values, float least, float most, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = Math.min(Math.max(values[i], least), most);
        }
    }

    static void rectify(float[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = (values[i] + Math.abs(values[i])) * 0.5f;
        }
    }

    static void floor(float[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = (float) Math.floor(values[i]);
        }
    }

    static void keepLargestSize(float[] values, float[] largest, int count) {
        for (int i = 0; i < count; i++) {
            largest[i] = Math.max(largest[i], Math.abs(values[i]));
        }
    }

    /** Multiplies by the sigmoids of the gates, whose exponential is a series at a 16th of the way, squared four times. */
    static void gate(float[] values, float[] gates, int count) {
        for (int i = 0; i < count; i++) {
            float t = Math.min(Math.max(gates[i], -SATURATED), SATURATED) * (-1f / 16);
            float e = 1 + t * (1 + t * (1f / 2 + t * (1f / 6 + t * (1f / 24 + t * (1f / 120)))));
            e *= e;
            e *= e;
            e *= e;
            values[i] /= 1 + e * e;
        }
    }

    /** Math.log is an intrinsic, and Math.log1p is not. */
    static void log1p(float[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = (float) Math.log(1.0 + values[i]);
        }
    }

    static void map(float[] values, DoubleUnaryOperator function, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = (float) function.applyAsDouble(values[i]);
        }
    }
}
