package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.parallel.Lazy;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A convolution over all channels, as a matrix product of strips of positions. */
final class DenseFilter implements Filter {
    private static final int STRIP = 48;

    private final Lazy<Kernels.Product> product;
    private final Sums sums;
    private final int outputs;
    private final int size;
    private final int stride;
    private final int padding;

    DenseFilter(Weights weights, Sums sums) {
        product = new Lazy<>(() -> Kernels.of(sums).product(Matrix.of(weights)));
        this.sums = sums;
        outputs = weights.weight().shape()[0];
        size = weights.weight().shape()[2];
        stride = weights.stride();
        padding = weights.padding();
    }

    @Override
    public Tensor apply(Tensor x, boolean rectify, @Nullable Tensor addend) {
        Extent in = JavaBackend.single(x);
        Extent out = new Extent(1, outputs, side(in.height()), side(in.width()));
        int depth = size * size * in.channels();
        Kernels.Product kernel = product.get();
        try (Scratch shared = new Scratch()) {
            ArrayTensor maps = shared.interleaved(x);
            Output output = new Output(out, sums, rectify, addend, shared);
            Bands.run(out.height() * out.width(), (long) depth * outputs, (from, to, scratch) -> {
                float[] inputs = scratch.take(Kernels.room(STRIP, Math.max(depth, outputs)));
                float[] strip = scratch.take(Kernels.room(STRIP, outputs));
                for (int first = from; first < to; first += STRIP) {
                    int count = Math.min(STRIP, to - first);
                    gather(maps, in, first, count, inputs);
                    kernel.apply(inputs, count, strip, 0, outputs);
                    output.write(strip, first, count, inputs);
                }
            });
            return output.tensor;
        }
    }

    private int side(int length) {
        return (length + 2 * padding - size) / stride + 1;
    }

    /** Lines up all that each of some output positions sees. */
    private void gather(ArrayTensor maps, Extent in, int first, int count, float[] inputs) {
        int channels = in.channels();
        if (size == 1 && stride == 1 && padding == 0) {
            maps.get(first * channels, count * channels, inputs, 0);
            return;
        }
        if (padding > 0) {
            Arrays.fill(inputs, 0, count * size * size * channels, 0);
        }
        int width = side(in.width());
        for (int i = 0; i < count; i++) {
            int top = (first + i) / width * stride - padding;
            int left = (first + i) % width * stride - padding;
            int start = Math.max(left, 0);
            int length = (Math.min(left + size, in.width()) - start) * channels;
            for (int y = Math.max(top, 0); y < Math.min(top + size, in.height()); y++) {
                int to = ((i * size + y - top) * size + start - left) * channels;
                maps.get((y * in.width() + start) * channels, length, inputs, to);
            }
        }
    }
}
