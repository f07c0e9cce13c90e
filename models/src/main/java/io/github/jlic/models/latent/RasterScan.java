package io.github.jlic.models.latent;

import io.github.jlic.models.layers.Activations;
import io.github.jlic.models.layers.Kernel;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Autoregressive} model in floats, position by position. The engine works out, for a whole row, what the
 * context and the rows above add to the first layer. The rest depends on the position just decoded, and runs in Java.
 */
public final class RasterScan {
    /** Where the symbols of one position after another come from. */
    @FunctionalInterface
    public interface PositionQuantiser {
        /** The symbols of each channel. A decoder has no residuals. */
        int[] symbols(float @Nullable [] residuals, float[] scales);
    }

    private final BiFunction<Tensor, Tensor, Tensor> firstLayer;
    private final Matrix left;
    private final List<Matrix> layers = new ArrayList<>();
    private final List<float[]> biases = new ArrayList<>();

    RasterScan(BiFunction<Tensor, Tensor, Tensor> firstLayer, Kernel taps, List<Kernel> head) {
        this.firstLayer = firstLayer;
        int inputs = taps.convolution().inputs() / Neighbourhoods.TAPS * Neighbourhoods.REACH;
        // The window's taps in its own row and the first layer's weights for the window, as one matrix.
        left = new Matrix(Operation.PRECISE_MATRIX_PRODUCT.of(
                lastColumns(head.getFirst(), taps.convolution().outputs()), lastColumns(taps, inputs)));
        for (Kernel kernel : head.subList(1, head.size())) {
            layers.add(new Matrix(kernel.weight()));
            biases.add(kernel.bias().toArray());
        }
    }

    private static Tensor lastColumns(Kernel kernel, int count) {
        int inputs = kernel.convolution().inputs();
        return kernel.weight().reshape(-1, inputs).slice(1, inputs - count, inputs);
    }

    /** Takes the latent through the quantiser and returns it as a decoder sees it. */
    public Tensor code(Latent latent, Tensor context, PositionQuantiser quantiser) {
        Extent extent = latent.extent();
        int width = extent.width();
        Neighbourhoods decoded = new Neighbourhoods(extent);
        for (int row = 0; row < extent.height(); row++) {
            int top = row;
            int[] positions = IntStream.range(row * width, (row + 1) * width).toArray();
            decoded.put(positions, Scope.call(() -> {
                Tensor known = latent.values();
                Tensor sums = firstLayer.apply(Maps.crop(context, top, 0, 1, width), decoded.of(positions));
                float[] values = known == null
                        ? null
                        : Maps.crop(known, top, 0, 1, width).toInterleaved();
                return codeRow(extent, sums.toInterleaved(), values, quantiser);
            }));
        }
        return decoded.whole();
    }

    private float[] codeRow(Extent extent, float[] sums, float @Nullable [] values, PositionQuantiser quantiser) {
        int channels = extent.channels();
        int hidden = sums.length / extent.width();
        int margin = Neighbourhoods.REACH * channels;
        float[] row = new float[margin + extent.width() * channels];
        for (int column = 0; column < extent.width(); column++) {
            int start = column * channels;
            float[] x = Arrays.copyOfRange(sums, column * hidden, (column + 1) * hidden);
            left.addProduct(Arrays.copyOfRange(row, start, start + margin), x);
            float[] scalesAndMeans = laterLayers(x);
            float[] residuals = null;
            if (values != null) {
                residuals = new float[channels];
                for (int c = 0; c < channels; c++) {
                    residuals[c] = values[start + c] - scalesAndMeans[channels + c];
                }
            }
            int[] symbols = quantiser.symbols(residuals, Arrays.copyOf(scalesAndMeans, channels));
            for (int c = 0; c < channels; c++) {
                row[margin + start + c] = symbols[c] + scalesAndMeans[channels + c];
            }
        }
        return Arrays.copyOfRange(row, margin, row.length);
    }

    private float[] laterLayers(float[] first) {
        float[] x = first;
        for (int layer = 0; layer < layers.size(); layer++) {
            for (int i = 0; i < x.length; i++) {
                x[i] = Math.max(x[i], x[i] * Activations.LEAK);
            }
            float[] next = biases.get(layer).clone();
            layers.get(layer).addProduct(x, next);
            x = next;
        }
        return x;
    }

    /** Weights with an array for each input, since the JIT vectorises sums of arrays but not dot products. */
    private static final class Matrix {
        private final float[][] columns;

        Matrix(Tensor weight) {
            int outputs = weight.shape()[0];
            float[] flat = weight.reshape(outputs, -1).permute(1, 0).toArray();
            columns = new float[flat.length / outputs][];
            Arrays.setAll(columns, input -> Arrays.copyOfRange(flat, input * outputs, (input + 1) * outputs));
        }

        void addProduct(float[] x, float[] sums) {
            int input = 0;
            for (; input + 1 < x.length; input += 2) {
                add(x[input], columns[input], x[input + 1], columns[input + 1], sums);
            }
            if (input < x.length) {
                add(x[input], columns[input], 0, columns[input], sums);
            }
        }

        private static void add(float a, float[] first, float b, float[] second, float[] sums) {
            for (int i = 0; i < sums.length; i++) {
                sums[i] += a * first[i] + b * second[i];
            }
        }
    }
}
