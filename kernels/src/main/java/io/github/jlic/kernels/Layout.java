package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;
import java.util.Objects;

/** Where the values of a tensor lie in an array. An <em>order</em> lists the axes from the outermost in memory. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Layout(int[] shape, int[] strides, int offset) {
    /** The order of feature maps with interleaved channels. */
    static int[] interleaved() {
        return new int[] {0, 2, 3, 1};
    }

    static int[] rowMajor(int rank) {
        int[] order = new int[rank];
        for (int axis = 0; axis < rank; axis++) {
            order[axis] = axis;
        }
        return order;
    }

    /** Without gaps. */
    static Layout dense(int[] shape, int[] order, int offset) {
        int[] strides = new int[shape.length];
        for (int i = order.length - 1, stride = 1; i >= 0; stride *= shape[order[i--]]) {
            strides[order[i]] = stride;
        }
        return new Layout(shape, strides, offset);
    }

    int count() {
        return Tensor.count(shape);
    }

    int[] order() {
        int[] order = new int[shape.length];
        for (int axis = 0; axis < order.length; axis++) {
            int place = axis;
            for (; place > 0 && strides[order[place - 1]] < strides[axis]; place--) {
                order[place] = order[place - 1];
            }
            order[place] = axis;
        }
        return order;
    }

    boolean isDense(int[] order) {
        for (int i = order.length - 1, stride = 1; i >= 0; stride *= shape[order[i--]]) {
            if (shape[order[i]] > 1 && strides[order[i]] != stride) {
                return false;
            }
        }
        return true;
    }

    Layout permuted(int[] axes) {
        Layout permuted = new Layout(new int[axes.length], new int[axes.length], offset);
        for (int i = 0; i < axes.length; i++) {
            permuted.shape[i] = shape[axes[i]];
            permuted.strides[i] = strides[axes[i]];
        }
        return permuted;
    }

    Layout sliced(int axis, int from, int to) {
        Objects.checkFromToIndex(from, to, shape[axis]);
        return new Layout(shapeWith(axis, to - from), strides, offset + from * strides[axis]);
    }

    int[] shapeWith(int axis, int length) {
        int[] changed = shape.clone();
        changed[axis] = length;
        return changed;
    }

    /** Repeats the values along the axes that it lacks, or on which it has only one. */
    Layout broadcast(int[] wider) {
        int missing = wider.length - shape.length;
        int[] steps = new int[wider.length];
        for (int axis = 0; axis < shape.length; axis++) {
            if (shape[axis] == wider[missing + axis]) {
                steps[missing + axis] = strides[axis];
            } else if (shape[axis] != 1) {
                throw new IllegalArgumentException(Arrays.toString(shape) + " does not fit " + Arrays.toString(wider));
            }
        }
        return new Layout(wider, steps, offset);
    }
}
