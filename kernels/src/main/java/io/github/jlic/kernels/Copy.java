package io.github.jlic.kernels;

import java.util.Arrays;

/** Moves values between two layouts of one shape, in runs that are as long as both allow. */
final class Copy {
    // By axis, from the innermost.
    private final int[] lengths;
    private final int[] fromSteps;
    private final int[] toSteps;
    private final int outermost;

    Copy(Layout from, Layout to) {
        int[] order = to.order();
        lengths = new int[order.length + 1];
        fromSteps = new int[lengths.length];
        toSteps = new int[lengths.length];
        lengths[0] = 1;
        int last = -1;
        for (int i = order.length - 1; i >= 0; i--) {
            int length = to.shape()[order[i]];
            int fromStep = from.strides()[order[i]];
            int toStep = to.strides()[order[i]];
            if (last >= 0 && fromStep == fromSteps[last] * lengths[last] && toStep == toSteps[last] * lengths[last]) {
                lengths[last] *= length;
            } else if (length != 1) {
                lengths[++last] = length;
                fromSteps[last] = fromStep;
                toSteps[last] = toStep;
            }
        }
        outermost = Math.max(last, 0);
    }

    static void all(float[] source, Layout from, float[] target, Layout to) {
        new Copy(from, to).run(source, from.offset(), target, to.offset());
    }

    /** Copies {@code count} runs of {@code length} values, which start a step apart. */
    static void runs(
            float[] source, int from, int fromStep, float[] target, int to, int toStep, int count, int length) {
        if (fromStep == length && toStep == length) {
            System.arraycopy(source, from, target, to, count * length);
            return;
        }
        for (int i = 0; i < count; i++) {
            System.arraycopy(source, from + i * fromStep, target, to + i * toStep, length);
        }
    }

    /** Copies with these in place of the layouts' offsets. */
    void run(float[] source, int from, float[] target, int to) {
        run(outermost, source, from, target, to);
    }

    private void run(int axis, float[] source, int from, float[] target, int to) {
        boolean contiguous = fromSteps[0] == 1 && toSteps[0] == 1;
        if (axis == 1 && contiguous) {
            runs(source, from, fromSteps[1], target, to, toSteps[1], lengths[1], lengths[0]);
        } else if (axis > 0) {
            for (int i = 0; i < lengths[axis]; i++) {
                run(axis - 1, source, from + i * fromSteps[axis], target, to + i * toSteps[axis]);
            }
        } else if (contiguous) {
            System.arraycopy(source, from, target, to, lengths[0]);
        } else if (fromSteps[0] == 0 && toSteps[0] == 1) {
            Arrays.fill(target, to, to + lengths[0], source[from]);
        } else {
            scatter(source, from, fromSteps[0], target, to, toSteps[0], lengths[0]);
        }
    }

    private static void scatter(float[] source, int from, int fromStep, float[] target, int to, int toStep, int count) {
        for (int i = 0; i < count; i++) {
            target[to + i * toStep] = source[from + i * fromStep];
        }
    }
}
