package io.github.jlic.models.layers;

/** The kind of numbers that a part of a network computes with. */
public interface Arithmetic {
    /** A layer that convolves with {@code kernel}. */
    Layer convolution(Kernel kernel);
}
