package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.parallel.Lazy;
import org.jspecify.annotations.Nullable;

/** A convolution of each channel by itself, which keeps the size of the maps. */
final class DepthwiseFilter implements Filter {
    /** A tap takes as long as this many products of a dense layer. */
    private static final int TAP_COST = 3;

    private final Lazy<Kernels.Stencil> stencil;
    private final Sums sums;
    private final int size;

    DepthwiseFilter(Weights weights, Sums sums) {
        this.sums = sums;
        size = weights.weight().shape()[2];
        stencil = new Lazy<>(() -> Kernels.of(sums).stencil(Matrix.of(weights), size));
    }

    @Override
    public Tensor apply(Tensor x, boolean rectify, @Nullable Tensor addend) {
        Extent extent = JavaBackend.single(x);
        int width = extent.width();
        int channels = extent.channels();
        int step = Kernels.aligned(channels);
        Kernels.Stencil kernel = stencil.get();
        try (Scratch shared = new Scratch()) {
            ArrayTensor maps = shared.interleaved(x);
            Output output = new Output(extent, sums, rectify, addend, shared);
            RowWindow.Source source = (y, row, first) -> Copy.runs(
                    maps.array,
                    maps.layout.offset() + y * width * channels,
                    channels,
                    row,
                    first,
                    step,
                    width,
                    channels);
            Bands.run(extent.height(), (long) TAP_COST * size * size * width * channels, (top, bottom, scratch) -> {
                RowWindow window = new RowWindow(extent, size, top, source, scratch);
                float[] row = scratch.take(width * step);
                float[] spare = scratch.take(width * channels);
                for (int y = top; y < bottom; y++) {
                    kernel.apply(window.advance(), width, row);
                    if (step != channels) {
                        Copy.runs(row, 0, step, row, 0, channels, width, channels);
                    }
                    output.write(row, y * width, width, spare);
                }
            });
            return output.tensor;
        }
    }
}
