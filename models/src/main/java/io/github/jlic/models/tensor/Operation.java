package io.github.jlic.models.tensor;

/** The named operations on tensors. Those that work value by value broadcast their operands. */
public enum Operation {
    /** a + b */
    PLUS,
    /** a - b */
    MINUS,
    /** a * b */
    TIMES,
    /** a / b */
    DIVIDED_BY,
    /** The larger of a and b. */
    MAXIMUM,
    /** The smaller of a and b. */
    MINIMUM,
    /** x within two scalars, the least and the most. */
    CLAMP,
    /** The size of x. */
    ABS,
    /** max(x, 0) */
    RELU,
    /** 1 where x is above 0, and 0 elsewhere. */
    POSITIVE,
    /** The nearest integer, with halves to even. */
    ROUND,
    /** The integer below. */
    FLOOR,
    /** e to the x. */
    EXP,
    /** The natural logarithm. */
    LOG,
    /** log(1 + x) */
    LOG1P,
    /** The square root. */
    SQRT,
    /** One over the square root. */
    RSQRT,
    /** 1 / (1 + exp(-x)) */
    SIGMOID,
    /** The hyperbolic tangent. */
    TANH,
    /** log(1 + exp(x)) */
    SOFTPLUS,
    /** The complementary error function. */
    ERFC,
    /** The same in 64 bits, rounded once. */
    PRECISE_ERFC,
    /** a * sigmoid(b) */
    GATE,
    /** The same values, through which no gradient flows. */
    DETACH,
    /** The same values in 32-bit floats. */
    TO_FLOAT,
    /** The same values in 16-bit brain floats. */
    TO_BFLOAT16,
    /** A vector with the largest size in each channel of feature maps. */
    LARGEST_BY_CHANNEL,
    /** Of the last two axes of a and b. */
    MATRIX_PRODUCT,
    /** The same in 64 bits, rounded once. */
    PRECISE_MATRIX_PRODUCT,
    /** The matrix a times the transpose of the matrix b. */
    PRODUCT_WITH_TRANSPOSE,
    /** Of a square matrix. */
    INVERSE,
    /** Of a symmetric matrix, as columns. */
    EIGENVECTORS,
    /** ReLU that overwrites x. */
    RELU_IN_PLACE,
    /** Overwrites x, multiplying its negative values by a scalar. */
    LEAKY_RELU_IN_PLACE,
    /** a / sqrt(b), which may overwrite b. */
    DIVIDE_BY_ROOT,
    /** a * sqrt(b), which may overwrite b. */
    MULTIPLY_BY_ROOT,
    /** Adds b times a scalar to a, past any gradient. */
    ADD_IN_PLACE,
    /** Moves a toward b by a scalar share of the way. */
    BLEND_IN_PLACE;

    /** Computes it, on the backend of the operands. */
    public Tensor of(Tensor... operands) {
        return operands[0].backend().apply(this, operands);
    }
}
