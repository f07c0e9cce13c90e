package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Tensor;

/** The geometry of a square convolution. Start from {@link #of} or {@link #depthwise}. */
public record Convolution(int inputs, int outputs, int size, int stride, int padding, int groups) {
    /** A dense convolution that keeps the size of the maps. */
    public static Convolution of(int inputs, int outputs, int size) {
        return new Convolution(inputs, outputs, size, 1, size / 2, 1);
    }

    /** One filter for each channel. */
    public static Convolution depthwise(int channels, int size) {
        return new Convolution(channels, channels, size, 1, size / 2, channels);
    }

    /** The same with a stride. */
    public Convolution strided(int newStride) {
        return new Convolution(inputs, outputs, size, newStride, padding, groups);
    }

    /** The same without padding. */
    public Convolution unpadded() {
        return new Convolution(inputs, outputs, size, stride, 0, groups);
    }

    /** This geometry with its values, for a backend. */
    Filter.Weights with(Tensor weight, Tensor bias) {
        return new Filter.Weights(weight, bias, stride, padding, groups);
    }

    /** How many products each output is the sum of. */
    public int fanIn() {
        return inputs / groups * size * size;
    }

    /** The shape of the weight. */
    public int[] weightShape() {
        return new int[] {outputs, inputs / groups, size, size};
    }
}
