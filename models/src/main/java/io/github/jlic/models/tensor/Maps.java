package io.github.jlic.models.tensor;

import ai.djl.ndarray.types.Shape;
import ai.djl.pytorch.jni.JniUtils;
import org.jspecify.annotations.Nullable;

/** Operations on feature maps that move values in space. All keep the channels interleaved. */
public final class Maps {
    private static final Script REPLICATE =
            new Script("x, edges", "return torch.pad(x, annotate(List[int], edges.tolist()), 'replicate')");

    /** The engine's own padding copies interleaved maps pixel by pixel. */
    private static final Script REFLECT = new Script("x, margin", """
            m = int(margin)
            x = x.permute([0, 2, 3, 1])
            for axis in [2, 1]:
              first, last = x.narrow(axis, 1, m), x.narrow(axis, x.size(axis) - m - 1, m)
              x = torch.cat([first.flip([axis]), x, last.flip([axis])], axis)
            return x.permute([0, 3, 1, 2])
            """);

    private static final Script INTERLEAVE = new Script("x", "return x.contiguous(memory_format=2)");

    /** Up to this many inputs PyTorch keeps to its own kernels, of which the dilated one is very slow. */
    private static final int MOST_WITHOUT_ONEDNN = 20480;

    private Maps() {}

    /** A square convolution with zero padding. The weight's axes are output, input, row, column. */
    public static Tensor convolve(Tensor x, Tensor weight, @Nullable Tensor bias, int stride, int padding, int groups) {
        // A dilated 1x1 kernel is the same kernel, but PyTorch then takes oneDNN's faster route on one thread too.
        int dilation = weight.shape()[2] == 1 && x.extent().count() > MOST_WITHOUT_ONEDNN && !x.isDouble() ? 2 : 1;
        return new Tensor(JniUtils.convolution(
                x.array(),
                weight.array(),
                bias == null ? null : bias.array(),
                new Shape(stride, stride),
                new Shape(padding, padding),
                new Shape(dilation, dilation),
                groups));
    }

    /** The same four-axis tensor with the second axis innermost in memory. */
    public static Tensor interleave(Tensor x) {
        return INTERLEAVE.call(x);
    }

    /** Turns each square of {@code factor} pixels a side into channels, in the order row, column, channel. */
    public static Tensor spaceToDepth(Tensor x, int factor) {
        Extent in = x.extent();
        Extent out = in.reduced(factor);
        return x.permute(0, 2, 3, 1)
                .reshape(in.batch(), out.height(), factor, out.width(), factor * in.channels())
                .permute(0, 1, 3, 2, 4)
                .reshape(in.batch(), out.height(), out.width(), -1)
                .permute(0, 3, 1, 2);
    }

    /** The inverse of {@link #spaceToDepth}. */
    public static Tensor depthToSpace(Tensor x, int factor) {
        Extent in = x.extent();
        return x.permute(0, 2, 3, 1)
                .reshape(in.batch(), in.height(), in.width(), factor, -1)
                .permute(0, 1, 3, 2, 4)
                .reshape(in.batch(), in.height() * factor, in.width() * factor, -1)
                .permute(0, 3, 1, 2);
    }

    /** Repeats the outermost pixels. */
    public static Tensor replicate(Tensor x, int left, int right, int top, int bottom) {
        return (left | right | top | bottom) == 0 ? x : REPLICATE.call(x, Tensor.ofIndexes(left, right, top, bottom));
    }

    /** Repeats the last row and column until the maps have the given size. */
    public static Tensor extend(Tensor x, int height, int width) {
        Extent in = x.extent();
        return replicate(x, 0, width - in.width(), 0, height - in.height());
    }

    /** Mirrors the maps about their outermost pixels, on all sides. */
    public static Tensor reflect(Tensor x, int margin) {
        return REFLECT.call(x, Tensor.ofIndexes(margin));
    }

    /** A view of a rectangle. */
    public static Tensor crop(Tensor x, int top, int left, int height, int width) {
        Extent in = x.extent();
        boolean whole = in.height() == height && in.width() == width;
        return whole ? x : x.slice(2, top, top + height).slice(3, left, left + width);
    }
}
