package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Tensor;

/**
 * A convolution as a layer, which hands its filter the ReLU and the addition that follow.
 *
 * @param rectify whether a ReLU follows
 */
record Convolving(Filter filter, boolean rectify) implements Layer {
    @Override
    public Tensor apply(Tensor x) {
        return filter.apply(x, rectify, null);
    }

    @Override
    public Tensor applyAndAdd(Tensor x, Tensor addend) {
        return filter.apply(x, rectify, addend);
    }

    @Override
    public Layer rectified() {
        return new Convolving(filter, true);
    }
}
