package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Backend;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Tensors on the Java heap, with what it takes to build a lapped model and code with it. */
public record JavaBackend() implements Backend {
    static UnavailableException lacks(String what) {
        return new UnavailableException(
                "the Java engine has no " + what + "; that needs PyTorch, the artifact io.github.jlic:jlic-torch",
                null);
    }

    @Override
    public void load(Device device) {
        if (device != Device.CPU) {
            throw lacks(device.name());
        }
        Fastest.KERNELS.warmUp();
    }

    @Override
    public <T extends @Nullable Object> T session(Supplier<T> work) {
        return Pool.around(work);
    }

    @Override
    public <T> T building(Supplier<T> work) {
        return ArrayTensor.building(work);
    }

    @Override
    public boolean prefersBfloat16() {
        return false;
    }

    @Override
    public boolean hasExactSingleSums() {
        return true;
    }

    @Override
    public Tensor create(int[] shape, Consumer<FloatBuffer> fill) {
        ArrayTensor tensor = ArrayTensor.blank(shape.clone(), Layout.rowMajor(shape.length));
        fill.accept(tensor.buffer());
        return tensor;
    }

    @Override
    public Tensor full(int[] shape, double value) {
        ArrayTensor tensor = ArrayTensor.blank(shape.clone(), Layout.rowMajor(shape.length));
        int start = tensor.layout.offset();
        Arrays.fill(tensor.array, start, start + tensor.layout.count(), (float) value);
        return tensor;
    }

    @Override
    public void read(Tensor x, Consumer<FloatBuffer> reader) {
        int[] shape = x.shape();
        try (Scratch scratch = new Scratch()) {
            reader.accept(scratch.dense(x, shape, Layout.rowMajor(shape.length)).buffer());
        }
    }

    @Override
    public Tensor reshape(Tensor x, int[] shape) {
        int[] before = x.shape();
        int[] after = shape.clone();
        for (int axis = 0; axis < after.length; axis++) {
            if (after[axis] == -1) {
                after[axis] = Tensor.count(before) / -Tensor.count(shape);
            }
        }
        if (Tensor.count(after) != Tensor.count(before)) {
            throw new IllegalArgumentException(Arrays.toString(before) + " cannot become " + Arrays.toString(shape));
        }
        ArrayTensor dense = ArrayTensor.from(x).dense(before, Layout.rowMajor(before.length));
        Tensor reshaped = dense.view(Layout.dense(after, Layout.rowMajor(after.length), dense.layout.offset()));
        dense.free();
        return reshaped;
    }

    @Override
    public Tensor permute(Tensor x, int[] axes) {
        ArrayTensor source = ArrayTensor.from(x);
        return source.view(source.layout.permuted(axes));
    }

    @Override
    public Tensor slice(Tensor x, int axis, int from, int to) {
        ArrayTensor source = ArrayTensor.from(x);
        return source.view(source.layout.sliced(axis, from, to));
    }

    @Override
    public List<Tensor> splitChannels(Tensor x, int[] counts) {
        List<Tensor> parts = new ArrayList<>();
        for (int i = 0, first = 0; i < counts.length; first += counts[i++]) {
            parts.add(slice(x, 1, first, first + counts[i]));
        }
        return parts;
    }

    @Override
    public Tensor select(Tensor x, int axis, int[] indexes) {
        ArrayTensor source = ArrayTensor.from(x);
        Layout from = source.layout;
        ArrayTensor result = ArrayTensor.blank(from.shapeWith(axis, indexes.length), from.order());
        Copy one = new Copy(from.sliced(axis, 0, 1), result.layout.sliced(axis, 0, 1));
        int fromStep = from.strides()[axis];
        int toStep = result.layout.strides()[axis];
        for (int i = 0; i < indexes.length; i++) {
            one.run(
                    source.array,
                    from.offset() + indexes[i] * fromStep,
                    result.array,
                    result.layout.offset() + i * toStep);
        }
        return result;
    }

    @Override
    public Tensor concat(int axis, List<Tensor> parts) {
        Layout longest = ArrayTensor.from(parts.getFirst()).layout;
        int length = 0;
        for (Tensor part : parts) {
            Layout layout = ArrayTensor.from(part).layout;
            length += layout.shape()[axis];
            longest = layout.shape()[axis] > longest.shape()[axis] ? layout : longest;
        }
        ArrayTensor result = ArrayTensor.blank(longest.shapeWith(axis, length), longest.order());
        int at = 0;
        for (Tensor part : parts) {
            ArrayTensor source = ArrayTensor.from(part);
            int end = at + source.layout.shape()[axis];
            Copy.all(source.array, source.layout, result.array, result.layout.sliced(axis, at, end));
            at = end;
        }
        return result;
    }

    @Override
    public Tensor sum(Tensor x, int[] axes) {
        throw lacks("sums over axes");
    }

    @Override
    public Tensor apply(Operation operation, Tensor... operands) {
        return Operations.apply(operation, operands);
    }

    @Override
    public Filter filter(Filter.Weights weights, Filter.Sums sums) {
        int[] shape = weights.weight().shape();
        if (weights.groups() == 1) {
            return new DenseFilter(weights, sums);
        }
        if (weights.groups() == shape[0]
                && shape[1] == 1
                && weights.stride() == 1
                && 2 * weights.padding() + 1 == shape[2]) {
            return new DepthwiseFilter(weights, sums);
        }
        throw lacks("grouped convolutions of this kind");
    }

    @Override
    public Optional<UnaryOperator<Tensor>> gatedBlock(
            Filter.Weights expand, Filter.Weights spatial, Filter.Weights project) {
        return Optional.of(new GatedBlock(expand, spatial, project));
    }

    /** The shape of the maps of one picture. */
    static Extent single(Tensor x) {
        Extent extent = x.extent();
        if (extent.batch() != 1) {
            throw lacks("batches");
        }
        return extent;
    }
}
