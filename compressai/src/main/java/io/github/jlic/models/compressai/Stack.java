package io.github.jlic.models.compressai;

import io.github.jlic.models.layers.Activations;
import io.github.jlic.models.layers.Arithmetic;
import io.github.jlic.models.layers.Convolution;
import io.github.jlic.models.layers.DivisiveNormalisation;
import io.github.jlic.models.layers.Initialiser;
import io.github.jlic.models.layers.Kernel;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.layers.Transposed;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Builds layers one after another and names their tensors as PyTorch does: {@code name.position}, where activations
 * take a position too, or {@code name.key} after {@link #key}.
 */
final class Stack {
    private final Parameters weights;
    private final String name;
    private final List<Layer> layers = new ArrayList<>();
    private Arithmetic arithmetic;
    private int channels;
    private @Nullable String key;

    Stack(Parameters weights, Arithmetic arithmetic, String name, int inputs) {
        this.weights = weights;
        this.arithmetic = arithmetic;
        this.name = name;
        this.channels = inputs;
    }

    /** A kernel that starts as PyTorch's do. */
    static Kernel kernel(Parameters weights, String name, Convolution convolution) {
        return weights.kernel(name, convolution, uniform(convolution.fanIn()));
    }

    private static Initialiser uniform(int fanIn) {
        return (index, random) -> random.nextDouble(-1, 1) / Math.sqrt(fanIn);
    }

    /** The width of the last layer's result. */
    int channels() {
        return channels;
    }

    /** Names the next layer. */
    Stack key(String next) {
        key = next;
        return this;
    }

    /** Builds the following layers in another arithmetic. */
    Stack in(Arithmetic next) {
        arithmetic = next;
        return this;
    }

    /** Starts a branch of the block that is added next. */
    Stack branch() {
        return new Stack(weights, arithmetic, nextName(), channels);
    }

    Stack add(Layer layer, int outputs) {
        layers.add(layer);
        channels = outputs;
        key = null;
        return this;
    }

    /** Adds what {@code step} does, several times over. */
    Stack repeat(int times, UnaryOperator<Stack> step) {
        return times == 0 ? this : step.apply(this).repeat(times - 1, step);
    }

    /** Adds a block. */
    Stack then(UnaryOperator<Stack> block) {
        return block.apply(this);
    }

    Stack convolve(int size, int outputs) {
        return convolve(Convolution.of(channels, outputs, size));
    }

    /** Halves the size. */
    Stack down(int size, int outputs) {
        return convolve(Convolution.of(channels, outputs, size).strided(2));
    }

    /** Doubles the size by a 5x5 transposed convolution. */
    Stack up(int outputs) {
        return shuffled(Transposed.doubling(nextName(), transposedWeight(5, outputs), bias(outputs)));
    }

    /** A transposed convolution that keeps the size. */
    Stack transposed(int size, int outputs) {
        Kernel kernel = Transposed.sameSize(nextName(), transposedWeight(size, outputs), bias(outputs));
        return add(arithmetic.convolution(kernel), outputs);
    }

    /** Doubles the size by a 3x3 convolution and a pixel shuffle. */
    Stack subpixel(int outputs) {
        Convolution shape = Convolution.of(channels, 4 * outputs, 3);
        return shuffled(kernel(weights, nextName() + ".0", shape).beforeDepthToSpace(2));
    }

    Stack relu() {
        return add(Activations::relu, channels);
    }

    Stack leaky() {
        return add(Activations.leakyRelu(arithmetic), channels);
    }

    Stack gdn() {
        return add(DivisiveNormalisation.layer(weights, arithmetic, nextName(), channels, false), channels);
    }

    Stack inverseGdn() {
        return add(DivisiveNormalisation.layer(weights, arithmetic, nextName(), channels, true), channels);
    }

    Layer build() {
        return Layer.sequence(List.copyOf(layers));
    }

    private Stack convolve(Convolution shape) {
        return add(arithmetic.convolution(kernel(weights, nextName(), shape)), shape.outputs());
    }

    private Stack shuffled(Kernel kernel) {
        Layer convolution = arithmetic.convolution(kernel);
        return add(
                x -> Maps.depthToSpace(convolution.apply(x), 2),
                kernel.convolution().outputs() / 4);
    }

    private Tensor transposedWeight(int size, int outputs) {
        return weights.trainable(nextName() + ".weight", uniform(outputs * size * size), channels, outputs, size, size);
    }

    private Tensor bias(int outputs) {
        return weights.trainable(nextName() + ".bias", Initialiser.ZERO, outputs);
    }

    private String nextName() {
        return name + "." + (key != null ? key : Integer.toString(layers.size()));
    }
}
