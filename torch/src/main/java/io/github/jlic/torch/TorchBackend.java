package io.github.jlic.torch;

import static io.github.jlic.torch.TorchTensor.array;

import ai.djl.ndarray.NDList;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.ndarray.types.SparseFormat;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.IValueUtils;
import ai.djl.pytorch.jni.JniUtils;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.tensor.TrainingBackend;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tensors on PyTorch. */
public final class TorchBackend implements TrainingBackend {
    /** For {@link java.util.ServiceLoader}. */
    public TorchBackend() {}

    /** How many tensors hold native memory, for finding leaks. */
    public static int liveTensors() {
        return NativeEngine.manager().getManagedArrays().size();
    }

    @Override
    public void load(Device device) {
        NativeEngine.require(device);
    }

    @Override
    public <T extends @Nullable Object> T session(Supplier<T> work) {
        NativeEngine.require(Device.CPU);
        return ThreadSettings.around(work);
    }

    @Override
    public boolean prefersBfloat16() {
        return Device.current() == Device.CUDA || Processor.HAS_BFLOAT16;
    }

    @Override
    public boolean hasExactSingleSums() {
        return SinglePrecisionCheck.PASSED;
    }

    @Override
    public Tensor create(int[] shape, Consumer<FloatBuffer> fill) {
        // Memory that DJL borrows from Java can be collected while PyTorch still uses it, so PyTorch allocates.
        Tensor tensor = empty(DataType.FLOAT32, shape);
        fill.accept(memory(tensor).asFloatBuffer());
        return onCurrentDevice(tensor);
    }

    @Override
    public Tensor full(int[] shape, double value) {
        return onCurrentDevice(adopt(JniUtils.full(
                NativeEngine.manager(),
                new Shape(longs(shape)),
                value,
                DataType.FLOAT32,
                ai.djl.Device.cpu(),
                SparseFormat.DENSE)));
    }

    @Override
    public void read(Tensor x, Consumer<FloatBuffer> reader) {
        reader.accept(memory(Scripts.PACKED.call(x)).asFloatBuffer());
    }

    @Override
    public Tensor reshape(Tensor x, int[] shape) {
        return adopt(JniUtils.reshape(array(x), longs(shape)));
    }

    @Override
    public Tensor permute(Tensor x, int[] axes) {
        return adopt(JniUtils.permute(array(x), longs(axes)));
    }

    @Override
    public Tensor slice(Tensor x, int axis, int from, int to) {
        return adopt(JniUtils.slice(array(x), axis, from, to, 1));
    }

    @Override
    public List<Tensor> splitChannels(Tensor x, int[] counts) {
        return call(Scripts.SPLIT, x, integers(counts));
    }

    @Override
    public Tensor select(Tensor x, int axis, int[] indexes) {
        return Scripts.SELECT.call(x, integers(axis), integers(indexes));
    }

    @Override
    public Tensor concat(int axis, List<Tensor> parts) {
        return adopt(JniUtils.cat(parts.stream().map(TorchTensor::array).toArray(PtNDArray[]::new), axis));
    }

    @Override
    public Tensor sum(Tensor x, int[] axes) {
        return adopt(JniUtils.sum(array(x), longs(axes), false));
    }

    @Override
    public Tensor apply(Operation operation, Tensor... operands) {
        PtNDArray x = array(operands[0]);
        return switch (operation) {
            case PLUS -> adopt(JniUtils.add(x, array(operands[1])));
            case MINUS -> adopt(JniUtils.sub(x, array(operands[1])));
            case TIMES -> adopt(JniUtils.mul(x, array(operands[1])));
            case DIVIDED_BY -> adopt(JniUtils.div(x, array(operands[1])));
            case MAXIMUM -> Scripts.MAXIMUM.call(operands);
            case MINIMUM -> Scripts.MINIMUM.call(operands);
            case CLAMP -> Scripts.CLAMP.call(operands);
            case ABS -> adopt(JniUtils.abs(x));
            case RELU -> adopt(JniUtils.relu(x));
            case POSITIVE -> Scripts.POSITIVE.call(operands);
            case ROUND -> adopt(JniUtils.round(x));
            case FLOOR -> adopt(JniUtils.floor(x));
            case EXP -> adopt(JniUtils.exp(x));
            case LOG -> adopt(JniUtils.log(x));
            case LOG1P -> Scripts.LOG1P.call(operands);
            case SQRT -> adopt(JniUtils.sqrt(x));
            case RSQRT -> Scripts.RSQRT.call(operands);
            case SIGMOID -> adopt(JniUtils.sigmoid(x));
            case TANH -> adopt(JniUtils.tanh(x));
            case SOFTPLUS -> adopt(JniUtils.softPlus(x));
            case ERFC -> Scripts.ERFC.call(operands);
            case PRECISE_ERFC -> Scripts.PRECISE_ERFC.call(operands);
            case GATE -> Scripts.GATE.call(operands);
            case DETACH -> adopt(JniUtils.detachGradient(x));
            case TO_FLOAT -> x.getDataType() == DataType.FLOAT32 ? operands[0] : Scripts.TO_FLOAT.call(operands);
            case TO_BFLOAT16 -> Scripts.TO_BFLOAT16.call(operands);
            case LARGEST_BY_CHANNEL -> Scripts.LARGEST_BY_CHANNEL.call(operands);
            case MATRIX_PRODUCT -> adopt(JniUtils.matmul(x, array(operands[1])));
            case PRECISE_MATRIX_PRODUCT -> Scripts.PRECISE_MATRIX_PRODUCT.call(operands);
            case PRODUCT_WITH_TRANSPOSE -> Scripts.PRODUCT_WITH_TRANSPOSE.call(operands);
            case INVERSE -> adopt(JniUtils.inverse(x));
            case EIGENVECTORS -> Scripts.EIGENVECTORS.call(operands);
            case RELU_IN_PLACE -> Scripts.RELU_IN_PLACE.call(operands);
            case LEAKY_RELU_IN_PLACE -> Scripts.LEAKY_RELU_IN_PLACE.call(operands);
            case DIVIDE_BY_ROOT -> Scripts.DIVIDE_BY_ROOT.call(operands);
            case MULTIPLY_BY_ROOT -> Scripts.MULTIPLY_BY_ROOT.call(operands);
            case ADD_IN_PLACE -> Scripts.ADD_IN_PLACE.call(operands);
            case BLEND_IN_PLACE -> Scripts.BLEND_IN_PLACE.call(operands);
        };
    }

    @Override
    public Filter filter(Filter.Weights weights, Filter.Sums sums) {
        return new TorchFilter(this, weights, sums);
    }

    @Override
    public Tensor variable(Tensor values) {
        Tensor variable = values.detach();
        JniUtils.attachGradient(array(variable), true);
        return variable;
    }

    @Override
    public void backward(Tensor loss) {
        JniUtils.backward(array(loss), array(Tensor.scalar(1)), false, false);
    }

    @Override
    public Optional<Tensor> gradient(Tensor variable) {
        return Optional.ofNullable(JniUtils.getGradient(array(variable))).map(this::adopt);
    }

    @Override
    public Tensor place(Tensor x, Device device) {
        return (device == Device.CPU ? Scripts.TO_CPU : Scripts.TO_CUDA).call(x);
    }

    @Override
    public List<Tensor> call(Script script, Tensor... arguments) {
        NDList inputs = new NDList(arguments.length);
        for (Tensor argument : arguments) {
            inputs.add(array(argument));
        }
        // False would mean inference mode, whose results autograd cannot use.
        return IValueUtils.forward(CompiledScripts.of(script), inputs, true).stream()
                .map(result -> adopt(NativeEngine.manager().from(result)))
                .toList();
    }

    Tensor adopt(PtNDArray array) {
        return Scope.adopt(new TorchTensor(this, array));
    }

    private Tensor onCurrentDevice(Tensor inMainMemory) {
        return Device.current() == Device.CPU ? inMainMemory : place(inMainMemory, Device.current());
    }

    private Tensor integers(int... values) {
        Tensor tensor = empty(DataType.INT64, values.length);
        memory(tensor).asLongBuffer().put(longs(values));
        return tensor;
    }

    private Tensor empty(DataType type, int... shape) {
        return adopt(JniUtils.createEmptyNdArray(
                NativeEngine.manager(), new Shape(longs(shape)), type, ai.djl.Device.cpu(), SparseFormat.DENSE));
    }

    /** Valid while the tensor lives, which must be contiguous. */
    private static ByteBuffer memory(Tensor tensor) {
        return JniUtils.getByteBuffer(array(tensor), true);
    }

    private static long[] longs(int... values) {
        long[] longs = new long[values.length];
        Arrays.setAll(longs, i -> values[i]);
        return longs;
    }
}
