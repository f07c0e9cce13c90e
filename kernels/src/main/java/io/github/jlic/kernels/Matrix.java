package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;

/**
 * The weights of a convolution, in the order row, column, input, output.
 *
 * @param depth how many products make an output
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Matrix(float[] weights, float[] biases, int depth, int outputs) {
    static Matrix of(Filter.Weights filter) {
        int[] shape = filter.weight().shape();
        return new Matrix(
                values(filter.weight(), 2, 3, 1, 0),
                values(filter.bias(), 0),
                shape[1] * shape[2] * shape[3],
                shape[0]);
    }

    private static float[] values(Tensor tensor, int... order) {
        ArrayTensor source = ArrayTensor.from(tensor);
        float[] values = new float[source.layout.count()];
        Copy.all(source.array, source.layout, values, Layout.dense(tensor.shape(), order, 0));
        return values;
    }

    /** The weights of all outputs, for each of the products. */
    float[][] rows() {
        float[][] rows = new float[depth][];
        for (int k = 0; k < depth; k++) {
            rows[k] = Arrays.copyOfRange(weights, k * outputs, (k + 1) * outputs);
        }
        return rows;
    }
}
