package io.github.jlic.kernels;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.parallel.Lazy;
import java.util.function.UnaryOperator;

/** {@link Backend#gatedBlock} row by row, so that its wide inner maps never leave the cache. */
final class GatedBlock implements UnaryOperator<Tensor> {
    private record Parts(Kernels.Product expand, Kernels.Stencil spatial, Kernels.Product project) {}

    private final Lazy<Parts> parts;
    private final int hidden;
    private final int size;

    GatedBlock(Filter.Weights expand, Filter.Weights spatial, Filter.Weights project) {
        hidden = project.weight().shape()[1];
        size = spatial.weight().shape()[2];
        parts = new Lazy<>(() -> new Parts(
                Fastest.KERNELS.product(Matrix.of(expand)),
                Fastest.KERNELS.stencil(Matrix.of(spatial), size),
                Fastest.KERNELS.product(Matrix.of(project))));
    }

    @Override
    public Tensor apply(Tensor x) {
        Extent extent = JavaBackend.single(x);
        int width = extent.width();
        int channels = extent.channels();
        int step = Kernels.aligned(2 * hidden);
        Parts kernels = parts.get();
        try (Scratch shared = new Scratch()) {
            ArrayTensor maps = shared.interleaved(x);
            Output output = new Output(extent, Filter.Sums.FLOATS, false, maps, shared);
            Bands.run(extent.height(), 3L * hidden * channels * width, (top, bottom, scratch) -> {
                float[] inputs = scratch.take(Kernels.room(width, Math.max(channels, hidden)));
                float[] sums = scratch.take(Kernels.room(width, Math.max(channels, step)));
                float[] gates = scratch.take(width * hidden);
                RowWindow.Source expanded = (y, row, first) -> {
                    maps.get(y * width * channels, width * channels, inputs, 0);
                    kernels.expand.apply(inputs, width, row, first, step);
                };
                RowWindow window = new RowWindow(extent.withChannels(2 * hidden), size, top, expanded, scratch);
                for (int y = top; y < bottom; y++) {
                    kernels.spatial.apply(window.advance(), width, sums);
                    Copy.runs(sums, 0, step, inputs, 0, hidden, width, hidden);
                    Copy.runs(sums, hidden, step, gates, 0, hidden, width, hidden);
                    Loops.gate(inputs, gates, width * hidden);
                    kernels.project.apply(inputs, width, sums, 0, channels);
                    output.write(sums, y * width, width, inputs);
                }
            });
            return output.tensor;
        }
    }
}
