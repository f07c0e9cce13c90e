package io.github.jlic.models.tensor;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Operations on feature maps that move values in space. All keep the channels interleaved. */
public final class Maps {

    private Maps() {}

    /** A square convolution with zero padding, for one use. The weight's axes are output, input, row, column. */
    public static Tensor convolve(Tensor x, Tensor weight, @Nullable Tensor bias, int stride, int padding, int groups) {
        Tensor offsets = bias != null ? bias : Tensor.full(0, weight.shape()[0]);
        return x.backend()
                .filter(new Filter.Weights(weight, offsets, stride, padding, groups), Filter.Sums.FLOATS)
                .apply(x, false, null);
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
        return bordered(
                x,
                left,
                right,
                top,
                bottom,
                (maps, axis, from, to, length) -> maps.select(
                        axis,
                        IntStream.range(from, to)
                                .map(i -> Math.clamp(i, 0, length - 1))
                                .toArray()));
    }

    /** Surrounds the maps with zeros. */
    public static Tensor pad(Tensor x, int left, int right, int top, int bottom) {
        return bordered(x, left, right, top, bottom, (maps, axis, from, to, _) -> {
            int[] shape = maps.shape();
            shape[axis] = to - from;
            return Tensor.full(0, shape);
        });
    }

    /** Repeats the last row and column until the maps have the given size. */
    public static Tensor extend(Tensor x, int height, int width) {
        Extent in = x.extent();
        return replicate(x, 0, width - in.width(), 0, height - in.height());
    }

    /** Mirrors the maps about their outermost pixels, on all sides. */
    public static Tensor reflect(Tensor x, int margin) {
        return bordered(
                x,
                margin,
                margin,
                margin,
                margin,
                (maps, axis, from, to, length) -> maps.select(
                        axis,
                        IntStream.range(from, to)
                                .map(i -> i < 0 ? -i : 2 * length - 2 - i)
                                .toArray()));
    }

    /** A view of a rectangle. */
    public static Tensor crop(Tensor x, int top, int left, int height, int width) {
        Extent in = x.extent();
        boolean whole = in.height() == height && in.width() == width;
        return whole ? x : x.slice(2, top, top + height).slice(3, left, left + width);
    }

    /** The values for a range of indexes outside an axis of some length. */
    private interface Border {
        Tensor of(Tensor maps, int axis, int from, int to, int length);
    }

    /** Joins whole runs of memory. PyTorch's own padding copies interleaved maps pixel by pixel. */
    private static Tensor bordered(Tensor x, int left, int right, int top, int bottom, Border border) {
        if ((left | right | top | bottom) == 0) {
            return x;
        }
        return Scope.result(() -> {
            Tensor wide = bordered(x.permute(0, 2, 3, 1), 2, left, right, border);
            return bordered(wide, 1, top, bottom, border).permute(0, 3, 1, 2);
        });
    }

    private static Tensor bordered(Tensor maps, int axis, int before, int after, Border border) {
        int length = maps.shape()[axis];
        List<Tensor> parts = new ArrayList<>(List.of(maps));
        if (before > 0) {
            parts.addFirst(border.of(maps, axis, -before, 0, length));
        }
        if (after > 0) {
            parts.addLast(border.of(maps, axis, length, length + after, length));
        }
        return parts.size() == 1 ? maps : Tensor.concat(axis, parts);
    }
}
