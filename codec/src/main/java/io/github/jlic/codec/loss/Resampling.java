package io.github.jlic.codec.loss;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Tensor;
import java.util.function.IntUnaryOperator;

/** A separable filter as two matrices, which the engine multiplies far faster than it convolves a few channels. */
public record Resampling(Tensor rows, Tensor columns) {
    /** The weight of an input in an output, along a side of some length. */
    @FunctionalInterface
    public interface Weights {
        double of(int output, int input, int length);
    }

    /** For maps of this extent, whose sides become as long as {@code side} says. */
    public static Resampling of(Extent extent, IntUnaryOperator side, Weights weights) {
        Tensor rows = matrix(extent.height(), side, weights);
        Tensor columns = extent.width() == extent.height() ? rows : matrix(extent.width(), side, weights);
        return new Resampling(rows, columns.permute(1, 0));
    }

    private static Tensor matrix(int length, IntUnaryOperator side, Weights weights) {
        return Tensor.tabulate(i -> weights.of(i / length, i % length, length), side.applyAsInt(length), length);
    }

    /** Filters each channel. */
    public Tensor apply(Tensor maps) {
        return rows.matrixTimes(maps.matrixTimes(columns));
    }
}
