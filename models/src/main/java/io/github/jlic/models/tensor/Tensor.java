package io.github.jlic.models.tensor;

import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.ndarray.types.SparseFormat;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * An array of floats in native memory, owned by a {@link Scope}. Operations broadcast and return new tensors.
 *
 * <p>Feature maps have the axes batch, channel, row, column, and lie in memory with interleaved channels, which is the
 * fastest layout for convolutions and the order of pixels and symbols on the Java side.
 */
public final class Tensor {
    private static final Script TO_FLOAT = new Script("x", "return x.to(6)");
    private static final Script TO_BFLOAT16 = new Script("x", "return x.to(15)");
    private static final Script PACKED = new Script("x", "return x.detach().cpu().to(6).contiguous()");
    private static final Script SPLIT =
            new Script("x, sizes", "return torch.split_with_sizes(x, annotate(List[int], sizes.tolist()), 1)");

    private final PtNDArray array;

    Tensor(PtNDArray array) {
        this.array = array;
        Scope.register(this);
    }

    /** Copies values in row-major order. */
    public static Tensor of(float[] values, int... shape) {
        return of(FloatBuffer.wrap(values), shape);
    }

    /** Copies the remaining values of a buffer in row-major order. */
    public static Tensor of(FloatBuffer values, int... shape) {
        // Memory that DJL borrows from Java can be collected while PyTorch still uses it, so PyTorch allocates.
        Tensor tensor = empty(DataType.FLOAT32, values.remaining(), shape);
        tensor.memory().asFloatBuffer().put(values.duplicate());
        return Device.settle(tensor);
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
        Tensor tensor = empty(
                DataType.FLOAT32, extent.count(), extent.batch(), extent.height(), extent.width(), extent.channels());
        fill.accept(tensor.memory().asFloatBuffer());
        return Device.settle(tensor).permute(0, 3, 1, 2);
    }

    /** A vector of 64-bit integers in main memory, for a script that needs indexes or sizes. */
    public static Tensor ofIndexes(int... indexes) {
        Tensor tensor = empty(DataType.INT64, indexes.length, indexes.length);
        tensor.memory().asLongBuffer().put(longs(indexes));
        return tensor;
    }

    /** A tensor with the same value everywhere. */
    public static Tensor full(double value, int... shape) {
        return Device.settle(new Tensor(JniUtils.full(
                Torch.manager(),
                new Shape(longs(shape)),
                value,
                DataType.FLOAT32,
                ai.djl.Device.cpu(),
                SparseFormat.DENSE)));
    }

    /** A number. DJL's own operations on numbers corrupt gradients when the garbage collector runs. */
    public static Tensor scalar(double value) {
        return full(value);
    }

    /** Joins tensors along an axis. */
    public static Tensor concat(int axis, List<Tensor> parts) {
        return new Tensor(JniUtils.cat(parts.stream().map(Tensor::array).toArray(PtNDArray[]::new), axis));
    }

    private static Tensor empty(DataType type, int count, int... shape) {
        Shape size = new Shape(longs(shape));
        if (size.size() != count) {
            throw new IllegalArgumentException(count + " values do not fill the shape " + size);
        }
        return new Tensor(
                JniUtils.createEmptyNdArray(Torch.manager(), size, type, ai.djl.Device.cpu(), SparseFormat.DENSE));
    }

    /** The length of each axis. */
    public int[] shape() {
        long[] lengths = array.getShape().getShape();
        int[] shape = new int[lengths.length];
        Arrays.setAll(shape, axis -> (int) lengths[axis]);
        return shape;
    }

    /** The shape of a tensor that holds feature maps. */
    public Extent extent() {
        int[] shape = shape();
        return new Extent(shape[0], shape[1], shape[2], shape[3]);
    }

    /** The values in row-major order. */
    public float[] toArray() {
        return Scope.call(() -> {
            // DJL would make the contiguous copy itself, and never free it.
            FloatBuffer memory = PACKED.call(this).memory().asFloatBuffer();
            float[] values = new float[memory.remaining()];
            memory.get(values);
            return values;
        });
    }

    /** The values of feature maps in the order batch, row, column, channel. */
    public float[] toInterleaved() {
        return Scope.call(() -> permute(0, 2, 3, 1).toArray());
    }

    /** Lends {@code reader} the same values without a copy on the heap. It must not keep the buffer. */
    public void readInterleaved(Consumer<FloatBuffer> reader) {
        Scope.run(() -> reader.accept(PACKED.call(permute(0, 2, 3, 1)).memory().asFloatBuffer()));
    }

    /** The value of a tensor with one element. */
    public float item() {
        return toArray()[0];
    }

    public Tensor plus(Tensor other) {
        return new Tensor(JniUtils.add(array, other.array));
    }

    public Tensor plus(double number) {
        return plus(scalar(number));
    }

    public Tensor minus(Tensor other) {
        return new Tensor(JniUtils.sub(array, other.array));
    }

    public Tensor times(Tensor other) {
        return new Tensor(JniUtils.mul(array, other.array));
    }

    public Tensor times(double number) {
        return times(scalar(number));
    }

    public Tensor dividedBy(Tensor other) {
        return new Tensor(JniUtils.div(array, other.array));
    }

    public Tensor square() {
        return times(this);
    }

    public Tensor abs() {
        return new Tensor(JniUtils.abs(array));
    }

    public Tensor relu() {
        return new Tensor(JniUtils.relu(array));
    }

    /** Rounds halves to even. The gradient is zero. */
    public Tensor round() {
        return new Tensor(JniUtils.round(array));
    }

    /** The sum over some axes, which are dropped. */
    public Tensor sum(int... axes) {
        return new Tensor(JniUtils.sum(array, longs(axes), false));
    }

    /** The mean of all elements. */
    public Tensor mean() {
        return new Tensor(JniUtils.mean(array));
    }

    /** The same values in another shape; one length may be -1. */
    public Tensor reshape(int... shape) {
        return new Tensor(JniUtils.reshape(array, longs(shape)));
    }

    /** A view with the axes in another order. */
    public Tensor permute(int... axes) {
        return new Tensor(JniUtils.permute(array, longs(axes)));
    }

    /** A view of a range of one axis. */
    public Tensor slice(int axis, int from, int to) {
        return new Tensor(JniUtils.slice(array, axis, from, to, 1));
    }

    /** Views of consecutive runs of channels. Cheaper to differentiate than a slice for each. */
    public List<Tensor> splitChannels(int... counts) {
        return SPLIT.callForAll(this, ofIndexes(counts));
    }

    /** A view through which no gradient flows. */
    public Tensor detach() {
        return new Tensor(JniUtils.detachGradient(array));
    }

    /** These values with the gradient of {@code surrogate}. */
    public Tensor withGradientOf(Tensor surrogate) {
        return detach().plus(surrogate.minus(surrogate.detach()));
    }

    /** This tensor in 32-bit floats. DJL's own casts cut the gradient. */
    public Tensor asFloat() {
        return array.getDataType() == DataType.FLOAT32 ? this : TO_FLOAT.call(this);
    }

    /** This tensor in 16-bit brain floats. DJL's own cast aborts the process. */
    public Tensor asBfloat16() {
        return TO_BFLOAT16.call(this);
    }

    /** Gives up this handle before its scope ends. Views of it stay valid. */
    public void free() {
        array.close();
    }

    boolean isDouble() {
        return array.getDataType() == DataType.FLOAT64;
    }

    PtNDArray array() {
        return array;
    }

    /** Valid while this tensor lives, which must be contiguous. */
    private ByteBuffer memory() {
        return JniUtils.getByteBuffer(array, true);
    }

    private static long[] longs(int... values) {
        long[] longs = new long[values.length];
        Arrays.setAll(longs, i -> values[i]);
        return longs;
    }
}
