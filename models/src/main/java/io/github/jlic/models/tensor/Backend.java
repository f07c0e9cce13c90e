package io.github.jlic.models.tensor;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What tensors are kept in and computed by. Networks reach it only through {@link Tensor}, {@link Maps} and
 * {@link Operation}, so each is written once for all backends. Implementations are found as services, and give every
 * tensor that they make to {@link Scope#adopt}.
 */
public interface Backend {
    /** A backend is missing, cannot be loaded here, or cannot do what was asked of it. */
    final class UnavailableException extends RuntimeException {
        private static final long serialVersionUID = 1;

        /** Creates the exception, with a message for users. */
        public UnavailableException(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    /** Gets ready to compute on a device, unless it is. */
    void load(Device device);

    /** Runs {@code work} with the settings that the calling thread needs, and takes them back afterwards. */
    <T extends @Nullable Object> T session(Supplier<T> work);

    /** Runs {@code work}, which builds a network. A backend may free those of its tensors that nothing keeps. */
    default <T> T building(Supplier<T> work) {
        return work.get();
    }

    /** Whether 16-bit brain floats save time on the current device. */
    boolean prefersBfloat16();

    /** Whether {@link Filter.Sums#FLOORED_SINGLE} really adds up plain products, and so is exact on small integers. */
    boolean hasExactSingleSums();

    /** A tensor all of whose values {@code fill} writes, in row-major order. */
    Tensor create(int[] shape, Consumer<FloatBuffer> fill);

    /** A tensor with the same value everywhere. */
    Tensor full(int[] shape, double value);

    /** Lends {@code reader} the values in row-major order. */
    void read(Tensor x, Consumer<FloatBuffer> reader);

    /** See {@link Tensor#reshape}. */
    Tensor reshape(Tensor x, int[] shape);

    /** See {@link Tensor#permute}. */
    Tensor permute(Tensor x, int[] axes);

    /** See {@link Tensor#slice}. */
    Tensor slice(Tensor x, int axis, int from, int to);

    /** See {@link Tensor#splitChannels}. */
    List<Tensor> splitChannels(Tensor x, int[] counts);

    /** See {@link Tensor#select}. */
    Tensor select(Tensor x, int axis, int[] indexes);

    /** See {@link Tensor#concat}. */
    Tensor concat(int axis, List<Tensor> parts);

    /** See {@link Tensor#sum}. */
    Tensor sum(Tensor x, int[] axes);

    /** Computes a named operation. */
    Tensor apply(Operation operation, Tensor... operands);

    /** Prepares a convolution, which lives as long as the present scope. */
    Filter filter(Filter.Weights weights, Filter.Sums sums);

    /**
     * Prepares {@code x + project(GATE(halves of spatial(expand(x))))} in 32 bits as one operation, if it has that. The
     * spatial filter is depthwise and the others are 1x1.
     */
    default Optional<UnaryOperator<Tensor>> gatedBlock(
            Filter.Weights expand, Filter.Weights spatial, Filter.Weights project) {
        return Optional.empty();
    }

    /** This backend with gradients, scripts and devices, if it has them. */
    default TrainingBackend training() {
        throw new UnavailableException("this needs the PyTorch engine, which is the artifact jlic-torch", null);
    }
}
