package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;

/**
 * The weights of a convolution. Gains, constant factors and changes of channel order are folded in here, once and
 * differentiably, so that the running network is bare convolutions. An {@link Arithmetic} makes a layer of it.
 *
 * @param name unique in its model
 */
public record Kernel(String name, Convolution convolution, Tensor weight, Tensor bias) {
    Filter.Weights weights() {
        return convolution.with(weight, bias);
    }

    /** Multiplies the input channels by {@code gains} first. For dense convolutions. */
    public Kernel scaleInputs(Tensor gains) {
        return new Kernel(name, convolution, weight.times(gains.reshape(1, -1, 1, 1)), bias);
    }

    /** Multiplies the output channels by {@code gains}. */
    public Kernel scaleOutputs(Tensor gains) {
        return new Kernel(name, convolution, weight.times(gains.reshape(-1, 1, 1, 1)), bias.times(gains.reshape(-1)));
    }

    /** Multiplies the output by a number. */
    public Kernel scaleOutputs(double gain) {
        return scaleOutputs(Tensor.scalar(gain));
    }

    /** The part that makes {@code count} of the outputs. A depthwise part takes only their inputs. */
    public Kernel outputs(int first, int count) {
        Convolution part = convolution.groups() == 1
                ? new Convolution(
                        convolution.inputs(), count, convolution.size(), convolution.stride(), convolution.padding(), 1)
                : new Convolution(count, count, convolution.size(), convolution.stride(), convolution.padding(), count);
        return new Kernel(
                name + "." + first, part, weight.slice(0, first, first + count), bias.slice(0, first, first + count));
    }

    /** This kernel's outputs followed by those of another on the same inputs. For dense convolutions. */
    public Kernel andOutputsOf(Kernel other) {
        Convolution both = new Convolution(
                convolution.inputs(),
                convolution.outputs() + other.convolution.outputs(),
                convolution.size(),
                convolution.stride(),
                convolution.padding(),
                1);
        return new Kernel(
                name,
                both,
                Tensor.concat(0, List.of(weight, other.weight)),
                Tensor.concat(0, List.of(bias, other.bias)));
    }

    /** Adds {@code offsets} to the output channels. */
    public Kernel shiftOutputs(Tensor offsets) {
        return new Kernel(name, convolution, weight, bias.plus(offsets.reshape(-1)));
    }

    /**
     * For weights that follow PyTorch's pixel unshuffle, which orders channel, row, column: takes the order of
     * {@code Maps.spaceToDepth} instead, which moves whole runs of channels and is several times faster.
     */
    public Kernel afterSpaceToDepth(int factor) {
        Tensor reordered = weight.reshape(
                        convolution.outputs(), -1, factor * factor, convolution.size() * convolution.size())
                .permute(0, 2, 1, 3)
                .reshape(convolution.weightShape());
        return new Kernel(name, convolution, reordered, bias);
    }

    /** The counterpart of {@link #afterSpaceToDepth} for weights that precede a pixel shuffle. */
    public Kernel beforeDepthToSpace(int factor) {
        int square = factor * factor;
        return new Kernel(
                name,
                convolution,
                weight.reshape(-1, square, convolution.fanIn()).permute(1, 0, 2).reshape(convolution.weightShape()),
                bias.reshape(-1, square).permute(1, 0).reshape(-1));
    }
}
