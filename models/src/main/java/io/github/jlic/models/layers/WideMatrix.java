package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import java.util.Optional;

/**
 * A 1x1 {@link IntegerKernel} whose weights are too large for 32-bit floats, as a product with a 64-bit matrix. On the
 * few positions of a wavefront that is twice as fast as a convolution, and it gives the same integers.
 */
final class WideMatrix {
    /** Inputs stay below 2^24, so with these bounds every sum is exact. */
    private static final double MAX_WEIGHT_SUM = 0x1p28;

    private static final int MAX_BITS = 24;

    private static final Script SHIFTED =
            new Script("integers, scales", "return (integers.to(7) * scales).t().contiguous()");
    private static final Script MULTIPLY = new Script("x, matrix, bias", """
            rows = x.permute([0, 2, 3, 1]).to(7).reshape([-1, x.size(1)])
            y = torch.clamp_(torch.floor_(torch.addmm(bias, rows, matrix)), -%s.0, %1$s.0).to(6)
            return y.reshape([x.size(0), x.size(2), x.size(3), -1]).permute([0, 3, 1, 2])
            """.formatted(FixedPoint.MAX_OUTPUT));

    private WideMatrix() {}

    /** The layer, if the kernel is a plain matrix within the bounds. */
    static Optional<Layer> of(IntegerKernel kernel) {
        Convolution shape = kernel.convolution();
        int inputs = shape.inputs();
        int outputs = shape.outputs();
        if (!shape.equals(Convolution.of(inputs, outputs, 1))) {
            return Optional.empty();
        }
        float[] weights = new float[inputs * outputs];
        float[] biases = new float[outputs];
        float[] scales = new float[outputs];
        for (int output = 0; output < outputs; output++) {
            biases[output] = kernel.biases()[output];
            scales[output] = Math.scalb(1f, -kernel.shifts()[output]);
            double sum = 0;
            float largest = Math.abs(biases[output]);
            for (int i = output * inputs; i < (output + 1) * inputs; i++) {
                weights[i] = kernel.weights()[i];
                sum += Math.abs(weights[i]);
                largest = Math.max(largest, Math.abs(weights[i]));
            }
            int shift = kernel.shifts()[output];
            if (sum > MAX_WEIGHT_SUM || largest >= 1 << MAX_BITS || shift < 0 || shift > MAX_BITS) {
                return Optional.empty();
            }
        }
        Tensor column = Tensor.of(scales, outputs, 1);
        Tensor matrix = Scope.result(() -> SHIFTED.call(Tensor.of(weights, outputs, inputs), column));
        Tensor bias = SHIFTED.call(Tensor.of(biases, outputs, 1), column);
        return Optional.of(x -> MULTIPLY.call(x, matrix, bias));
    }
}
