package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;

/** The named operations: each takes its operands through one of the {@link Loops}, a run at a time. */
final class Operations {
    private static final int RUN = 2048;

    @FunctionalInterface
    private interface Unary {
        void apply(float[] values, int count);
    }

    @FunctionalInterface
    private interface Binary {
        void apply(float[] values, float[] others, int count);
    }

    private Operations() {}

    static Tensor apply(Operation operation, Tensor... operands) {
        Tensor x = operands[0];
        return switch (operation) {
            case TO_FLOAT, DETACH -> x;
            case PLUS -> binary(x, operands[1], Loops::add);
            case MINUS -> binary(x, operands[1], Loops::subtract);
            case TIMES -> binary(x, operands[1], Loops::multiply);
            case DIVIDED_BY -> binary(x, operands[1], Loops::divide);
            case MAXIMUM -> binary(x, operands[1], Loops::atLeast);
            case MINIMUM -> binary(x, operands[1], Loops::atMost);
            case CLAMP ->
                unary(x, (values, count) -> Loops.clamp(values, number(operands[1]), number(operands[2]), count));
            case ROUND -> unary(x, (values, count) -> Loops.map(values, Math::rint, count));
            case EXP -> unary(x, (values, count) -> Loops.map(values, Math::exp, count));
            case LOG1P -> unary(x, Loops::log1p);
            case LARGEST_BY_CHANNEL -> largestByChannel(x);
            default -> throw JavaBackend.lacks("operation " + operation);
        };
    }

    private static Tensor unary(Tensor x, Unary loop) {
        return binary(x, Tensor.scalar(0), (values, _, count) -> loop.apply(values, count));
    }

    private static float number(Tensor scalar) {
        ArrayTensor tensor = ArrayTensor.from(scalar);
        return tensor.array[tensor.layout.offset()];
    }

    private static Tensor binary(Tensor first, Tensor second, Binary loop) {
        int[] shape = broadcast(first.shape(), second.shape());
        int count = Tensor.count(shape);
        Tensor whole = Tensor.count(first.shape()) == count ? first : second;
        int[] order = ArrayTensor.from(whole).layout.broadcast(shape).order();
        ArrayTensor result = ArrayTensor.blank(shape, order);
        try (Scratch scratch = new Scratch()) {
            float[] values = scratch.take(RUN);
            float[] others = scratch.take(RUN);
            ArrayTensor a = scratch.dense(first, shape, order);
            ArrayTensor b = Tensor.count(second.shape()) == 1 ? null : scratch.dense(second, shape, order);
            if (b == null) {
                Arrays.fill(others, 0, Math.min(RUN, count), number(second));
            }
            for (int at = 0; at < count; at += RUN) {
                int length = Math.min(RUN, count - at);
                a.get(at, length, values, 0);
                if (b != null) {
                    b.get(at, length, others, 0);
                }
                loop.apply(values, others, length);
                result.put(at, length, values);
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

    private static Tensor largestByChannel(Tensor x) {
        int channels = x.extent().channels();
        int count = x.extent().count();
        ArrayTensor result = ArrayTensor.blank(new int[] {channels}, Layout.rowMajor(1));
        int run = Math.min(count, Math.ceilDiv(RUN, channels) * channels);
        try (Scratch scratch = new Scratch()) {
            ArrayTensor maps = scratch.interleaved(x);
            float[] part = scratch.take(run);
            float[] largest = scratch.take(run);
            Arrays.fill(largest, 0, run, 0);
            for (int at = 0; at < count; at += run) {
                int length = Math.min(run, count - at);
                maps.get(at, length, part, 0);
                Loops.keepLargestSize(part, largest, length);
            }
            for (int left = run / channels; left > 1; left -= left / 2) {
                System.arraycopy(largest, (left - left / 2) * channels, part, 0, left / 2 * channels);
                Loops.keepLargestSize(part, largest, left / 2 * channels);
            }
            result.put(0, channels, largest);
        }
        return result;
    }
}
