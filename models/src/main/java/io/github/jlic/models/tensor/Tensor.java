package io.github.jlic.models.tensor;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * An array of floats, owned by a {@link Scope}. Operations broadcast and return new tensors.
 *
 * <p>Feature maps have the axes batch, channel, row, column, and lie in memory with interleaved channels, which is the
 * fastest layout for convolutions and the order of pixels and symbols on the Java side.
 */
public abstract class Tensor {
    /** For a {@link Backend}. */
    protected Tensor() {}

    /** Copies values in row-major order. */
    public static Tensor of(float[] values, int... shape) {
        return of(FloatBuffer.wrap(values), shape);
    }

    /** Copies the remaining values of a buffer in row-major order. */
    public static Tensor of(FloatBuffer values, int... shape) {
        if (count(shape) != values.remaining()) {
            throw new IllegalArgumentException(
                    values.remaining() + " values do not fill the shape " + Arrays.toString(shape));
        }
        return Scope.backend().create(shape, memory -> memory.put(values.duplicate()));
    }

    /** The value for each row-major index. */
    public static Tensor tabulate(IntToDoubleFunction value, int... shape) {
        float[] values = new float[count(shape)];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) value.applyAsDouble(i);
        }
        return of(values, shape);
    }

    /** The identity matrix. */
    public static Tensor identity(int size) {
        return tabulate(i -> i % (size + 1) == 0 ? 1 : 0, size, size);
    }

    /** Copies feature maps given in the order batch, row, column, channel. */
    public static Tensor ofInterleaved(float[] values, Extent extent) {
        return of(values, extent.batch(), extent.height(), extent.width(), extent.channels())
                .permute(0, 3, 1, 2);
    }

    /** The same for whole numbers. */
    public static Tensor ofInterleaved(int[] values, Extent extent) {
        float[] floats = new float[values.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = values[i];
        }
        return ofInterleaved(floats, extent);
    }

    /** Feature maps whose memory {@code fill} writes all of, in the order batch, row, column, channel. */
    public static Tensor ofInterleaved(Extent extent, Consumer<FloatBuffer> fill) {
        int[] shape = {extent.batch(), extent.height(), extent.width(), extent.channels()};
        return Scope.backend().create(shape, fill).permute(0, 3, 1, 2);
    }

    /** A tensor with the same value everywhere. */
    public static Tensor full(double value, int... shape) {
        return Scope.backend().full(shape, value);
    }

    /** A number. */
    public static Tensor scalar(double value) {
        return full(value);
    }

    /** Joins tensors along an axis. */
    public static Tensor concat(int axis, List<Tensor> parts) {
        return parts.getFirst().backend().concat(axis, parts);
    }

    /** How many values a shape holds. */
    public static int count(int... shape) {
        int count = 1;
        for (int length : shape) {
            count = Math.multiplyExact(count, length);
        }
        return count;
    }

    /** What holds it. */
    public abstract Backend backend();

    /** The length of each axis. */
    public abstract int[] shape();

    /** Gives up this handle before its scope ends. Views of it stay valid. */
    public abstract void free();

    /** The shape of a tensor that holds feature maps. */
    public Extent extent() {
        int[] shape = shape();
        return new Extent(shape[0], shape[1], shape[2], shape[3]);
    }

    /** The values in row-major order. */
    public float[] toArray() {
        return Scope.call(backend(), () -> {
            float[] values = new float[count(shape())];
            backend().read(this, memory -> memory.get(values));
            return values;
        });
    }

    /** The values of feature maps in the order batch, row, column, channel. */
    public float[] toInterleaved() {
        return Scope.call(backend(), () -> permute(0, 2, 3, 1).toArray());
    }

    /** Lends {@code reader} the same values without a copy on the heap. It must not keep the buffer. */
    public void readInterleaved(Consumer<FloatBuffer> reader) {
        Scope.run(backend(), () -> backend().read(permute(0, 2, 3, 1), reader));
    }

    /** The value of a tensor with one element. */
    public float item() {
        return toArray()[0];
    }

    public Tensor plus(Tensor other) {
        return Operation.PLUS.of(this, other);
    }

    public Tensor plus(double number) {
        return plus(scalar(number));
    }

    public Tensor minus(Tensor other) {
        return Operation.MINUS.of(this, other);
    }

    public Tensor times(Tensor other) {
        return Operation.TIMES.of(this, other);
    }

    public Tensor times(double number) {
        return times(scalar(number));
    }

    public Tensor dividedBy(Tensor other) {
        return Operation.DIVIDED_BY.of(this, other);
    }

    public Tensor square() {
        return times(this);
    }

    public Tensor abs() {
        return Operation.ABS.of(this);
    }

    public Tensor relu() {
        return Operation.RELU.of(this);
    }

    public Tensor floor() {
        return Operation.FLOOR.of(this);
    }

    public Tensor exp() {
        return Operation.EXP.of(this);
    }

    public Tensor log() {
        return Operation.LOG.of(this);
    }

    public Tensor sqrt() {
        return Operation.SQRT.of(this);
    }

    public Tensor sigmoid() {
        return Operation.SIGMOID.of(this);
    }

    public Tensor tanh() {
        return Operation.TANH.of(this);
    }

    /** Rounds halves to even. The gradient is zero. */
    public Tensor round() {
        return Operation.ROUND.of(this);
    }

    /** Each value within a range, which may be infinite. */
    public Tensor clamp(double least, double most) {
        return Operation.CLAMP.of(this, scalar(least), scalar(most));
    }

    /** Each value, or {@code least} if that is more. */
    public Tensor atLeast(double least) {
        return clamp(least, Double.POSITIVE_INFINITY);
    }

    /** The matrix product over the last two axes. */
    public Tensor matrixTimes(Tensor other) {
        return Operation.MATRIX_PRODUCT.of(this, other);
    }

    /** The sum over some axes, which are dropped. */
    public Tensor sum(int... axes) {
        return backend().sum(this, axes);
    }

    /** The mean of all elements. */
    public Tensor mean() {
        return reshape(-1).sum(0).times(1.0 / count(shape()));
    }

    /** The same values in another shape; one length may be -1. */
    public Tensor reshape(int... shape) {
        return backend().reshape(this, shape);
    }

    /** A view with the axes in another order. */
    public Tensor permute(int... axes) {
        return backend().permute(this, axes);
    }

    /** A view of a range of one axis. */
    public Tensor slice(int axis, int from, int to) {
        return backend().slice(this, axis, from, to);
    }

    /** The given indexes of one axis, in their order. */
    public Tensor select(int axis, int... indexes) {
        return backend().select(this, axis, indexes);
    }

    /** The same values with one axis reversed. */
    public Tensor flip(int axis) {
        int length = shape()[axis];
        return select(axis, IntStream.range(0, length).map(i -> length - 1 - i).toArray());
    }

    /** Views of consecutive runs of channels. Cheaper to differentiate than a slice for each. */
    public List<Tensor> splitChannels(int... counts) {
        return backend().splitChannels(this, counts);
    }

    /** A view through which no gradient flows. */
    public Tensor detach() {
        return Operation.DETACH.of(this);
    }

    /** These values with the gradient of {@code surrogate}. */
    public Tensor withGradientOf(Tensor surrogate) {
        return detach().plus(surrogate.minus(surrogate.detach()));
    }

    /** This tensor in 32-bit floats. */
    public Tensor asFloat() {
        return Operation.TO_FLOAT.of(this);
    }

    /** This tensor in 16-bit brain floats. */
    public Tensor asBfloat16() {
        return Operation.TO_BFLOAT16.of(this);
    }
}
