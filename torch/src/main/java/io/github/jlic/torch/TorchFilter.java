package io.github.jlic.torch;

import static io.github.jlic.torch.TorchTensor.array;

import ai.djl.ndarray.types.Shape;
import ai.djl.pytorch.jni.JniUtils;
import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A convolution on PyTorch's kernels. */
final class TorchFilter implements Filter {
    /** Up to this many inputs PyTorch keeps to its own kernels, of which the dilated one is very slow. */
    private static final int MOST_WITHOUT_ONEDNN = 20480;

    private final TorchBackend backend;
    private final Weights weights;
    private final UnaryOperator<Tensor> convolution;

    TorchFilter(TorchBackend backend, Weights weights, Sums sums) {
        this.backend = backend;
        this.weights = weights;
        convolution = switch (sums) {
            case FLOATS -> inOwnType();
            case FLOORED_SINGLE -> then(inOwnType(), Scripts.FLOOR_IN_PLACE);
            case FLOORED_DOUBLE -> then(inDoubles(), Scripts.FLOOR_AND_NARROW);
        };
    }

    @Override
    public Tensor apply(Tensor x, boolean rectify, @Nullable Tensor addend) {
        Tensor sums = convolution.apply(x);
        Tensor result = rectify ? Scripts.RELU_IN_PLACE.call(sums) : sums;
        return addend == null ? result : addend.plus(result);
    }

    private static UnaryOperator<Tensor> then(UnaryOperator<Tensor> first, Script second) {
        return x -> second.call(first.apply(x));
    }

    private UnaryOperator<Tensor> inOwnType() {
        Tensor weight = Scripts.INTERLEAVED.call(weights.weight());
        boolean pointwise = weight.shape()[2] == 1;
        // A dilated 1x1 kernel is the same kernel, but PyTorch then takes oneDNN's faster route on one thread too.
        return x -> convolve(x, weight, weights.bias(), pointwise && x.extent().count() > MOST_WITHOUT_ONEDNN ? 2 : 1);
    }

    private UnaryOperator<Tensor> inDoubles() {
        Tensor bias = Scripts.TO_DOUBLE.call(weights.bias());
        if (weights.weight().shape()[2] == 1
                && weights.stride() == 1
                && weights.padding() == 0
                && weights.groups() == 1) {
            Tensor matrix = Scripts.DOUBLE_MATRIX.call(weights.weight());
            return x -> Scripts.DOUBLE_POINTWISE.call(x, matrix, bias);
        }
        Tensor weight = Scripts.INTERLEAVED.call(weights.weight());
        return x -> convolve(Scripts.TO_DOUBLE.call(x), Scripts.TO_DOUBLE.call(weight), bias, 1);
    }

    private Tensor convolve(Tensor x, Tensor weight, Tensor bias, int dilation) {
        return backend.adopt(JniUtils.convolution(
                array(x),
                array(weight),
                array(bias),
                new Shape(weights.stride(), weights.stride()),
                new Shape(weights.padding(), weights.padding()),
                new Shape(dilation, dilation),
                weights.groups()));
    }
}
