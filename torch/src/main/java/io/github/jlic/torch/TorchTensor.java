package io.github.jlic.torch;

import ai.djl.ndarray.NDScope;
import ai.djl.pytorch.engine.PtNDArray;
import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;

/** A tensor in PyTorch's memory. */
final class TorchTensor extends Tensor {
    private final TorchBackend backend;
    private final PtNDArray array;

    TorchTensor(TorchBackend backend, PtNDArray array) {
        this.backend = backend;
        this.array = array;
        // An application's own scope would otherwise free it.
        NDScope.unregister(array);
    }

    /** The array of a tensor of this backend. */
    static PtNDArray array(Tensor tensor) {
        return ((TorchTensor) tensor).array;
    }

    @Override
    public TorchBackend backend() {
        return backend;
    }

    @Override
    public int[] shape() {
        long[] lengths = array.getShape().getShape();
        int[] shape = new int[lengths.length];
        Arrays.setAll(shape, axis -> (int) lengths[axis]);
        return shape;
    }

    @Override
    public void free() {
        array.close();
    }
}
