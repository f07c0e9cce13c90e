package io.github.jlic.models.tensor;

import org.jspecify.annotations.Nullable;

/** A convolution that a {@link Backend} has prepared. It takes what usually follows one too, so that it can fuse them. */
@FunctionalInterface
public interface Filter {
    /** The size at which floored sums are clamped. */
    int MAX_FLOORED = 1 << 19;

    /** A square convolution with zero padding. The weight's axes are output, input, row, column. */
    record Weights(Tensor weight, Tensor bias, int stride, int padding, int groups) {}

    /** How the sums are made. */
    enum Sums {
        /** In the type of the weights. */
        FLOATS,
        /** In 32 bits, and rounded down. The caller has made sure that they are exact, and need no clamp. */
        FLOORED_SINGLE,
        /** In 64 bits, rounded down and clamped. */
        FLOORED_DOUBLE
    }

    /** The convolution of {@code x}, then a ReLU if {@code rectify}, then plus {@code addend} if there is one. */
    Tensor apply(Tensor x, boolean rectify, @Nullable Tensor addend);
}
