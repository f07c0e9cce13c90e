package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;

/** The named operations: each brings its operands into one dense layout, and runs one of the {@link Loops}. */
final class Operations {
    /** About this many values are looked at together for the largest. */
    private static final int RUN = 2048;

    private Operations() {}

    static Tensor apply(Operation operation, Tensor... operands) {
        ArrayTensor x = ArrayTensor.from(operands[0]);
        return switch (operation) {
            case TO_FLOAT -> x;
            case LARGEST_BY_CHANNEL -> largestByChannel(x);
            case PLUS, MINUS, TIMES, DIVIDED_BY, MAXIMUM, MINIMUM ->
                binary(operation, x, ArrayTensor.from(operands[1]));
            default -> unary(operation, x, operands);
        };
    }

    private static Tensor unary(Operation operation, ArrayTensor x, Tensor[] operands) {
        ArrayTensor result = ArrayTensor.blank(x.layout.shape(), x.layout.order());
        float[] values = result.array;
        int count = result.layout.count();
        Copy.all(x.array, x.layout, values, result.layout);
        switch (operation) {
            case CLAMP -> Loops.clamp(values, number(operands[1]), number(operands[2]), count);
            case ROUND -> Loops.map(values, Math::rint, count);
            case EXP -> Loops.map(values, Math::exp, count);
            case LOG1P -> Loops.log1p(values, count);
            default -> throw JavaBackend.lacks("operation " + operation);
        }
        return result;
    }

    private static float number(Tensor scalar) {
        ArrayTensor tensor = ArrayTensor.from(scalar);
        return tensor.array[tensor.layout.offset()];
    }

    private static Tensor binary(Operation operation, ArrayTensor first, ArrayTensor second) {
        int[] shape = broadcast(first.layout.shape(), second.layout.shape());
        Layout larger = first.layout.count() >= second.layout.count() ? first.layout : second.layout;
        ArrayTensor result = ArrayTensor.blank(shape, larger.broadcast(shape).order());
        float[] out = result.array;
        int count = result.layout.count();
        float[] a = first.valuesIn(result.layout, _ -> out);
        if (operation == Operation.TIMES && second.layout.count() == 1) {
            Loops.scale(a, number(second), out, count);
            return result;
        }
        try (Scratch scratch = new Scratch()) {
            float[] b = second.valuesIn(result.layout, length -> a == out ? scratch.take(length) : out);
            switch (operation) {
                case PLUS -> Loops.add(a, b, out, count);
                case MINUS -> Loops.subtract(a, b, out, count);
                case TIMES -> Loops.multiply(a, b, out, count);
                case DIVIDED_BY -> Loops.divide(a, b, out, count);
                case MAXIMUM -> Loops.larger(a, b, out, count);
                default -> Loops.smaller(a, b, out, count);
            }
        }
        return result;
    }

    private static int[] broadcast(int[] first, int[] second) {
        if (first.length < second.length) {
            return broadcast(second, first);
        }
        int[] shape = first.clone();
        for (int back = 1; back <= second.length; back++) {
            shape[shape.length - back] = Math.max(shape[shape.length - back], second[second.length - back]);
        }
        return shape;
    }

    private static Tensor largestByChannel(ArrayTensor x) {
        int channels = x.layout.shape()[1];
        int count = x.layout.count();
        ArrayTensor result = ArrayTensor.blank(new int[] {channels}, Layout.rowMajor(1));
        int run = Math.min(count, Math.ceilDiv(RUN, channels) * channels);
        try (Scratch scratch = new Scratch()) {
            float[] values = x.interleaved(scratch);
            float[] part = scratch.take(run);
            float[] largest = scratch.take(run);
            Arrays.fill(largest, 0, run, 0);
            for (int at = 0; at < count; at += run) {
                int length = Math.min(run, count - at);
                System.arraycopy(values, at, part, 0, length);
                Loops.keepLargestSize(part, largest, length);
            }
            for (int left = run / channels; left > 1; left -= left / 2) {
                System.arraycopy(largest, (left - left / 2) * channels, part, 0, left / 2 * channels);
                Loops.keepLargestSize(part, largest, left / 2 * channels);
            }
            System.arraycopy(largest, 0, result.array, 0, channels);
        }
        return result;
    }
}
