package io.github.jlic.models;

import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.layers.Convolution;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Grid;
import io.github.jlic.models.layers.Initialiser;
import io.github.jlic.models.layers.Kernel;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.layers.Thresholds;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * How large a network is and how much it computes. The work is that of its convolutions, in thousands of
 * multiply-accumulates per pixel, without the taps that a mask or a stride leaves out.
 *
 * @param parameters the number of trainable values
 * @param entropyEncoding the latent codec's work in an encoder, which also runs any hyper-analysis
 */
public record Complexity(
        long parameters, double analysis, double entropyEncoding, double entropyDecoding, double synthesis) {
    private static final int SIDE = 256;

    /** Counts a model's network. */
    public static Complexity of(ModelFile model) throws ModelException {
        return Scope.call(Engine.fastestFor(model.architecture()).require(Device.CPU), () -> {
            Ones weights = new Ones();
            Counter counter = new Counter();
            Network network =
                    model.architecture().build(model.dimensions(), new Materials(weights, counter, counter, counter));
            Quantiser zeros = (residuals, distribution) -> zeros(residuals.extent());
            Tensor latent = network.analysis().apply(zeros(new Extent(1, 3, SIDE, SIDE)));
            double analysis = counter.take();
            network.latentCodec().code(Latent.of(latent), zeros);
            double encoding = counter.take();
            network.latentCodec().code(Latent.unknown(latent.extent()), zeros);
            double decoding = counter.take();
            network.synthesis().apply(latent);
            return new Complexity(weights.count, analysis, encoding, decoding, counter.take());
        });
    }

    private static Tensor zeros(Extent extent) {
        return Tensor.ofInterleaved(new float[extent.count()], extent);
    }

    /** With these weights, a zero in a kernel is a tap that does not exist. */
    private static final class Ones implements Parameters {
        long count;

        @Override
        public Tensor trainable(String name, Initialiser initialiser, int... shape) {
            count += Arrays.stream(shape).asLongStream().reduce(1, (a, b) -> a * b);
            return fixed(name, initialiser, shape);
        }

        @Override
        public Tensor fixed(String name, Initialiser initialiser, int... shape) {
            return Tensor.full(1, shape);
        }
    }

    /** Counts in place of computing. */
    private static final class Counter implements EntropyArithmetic {
        private long products;

        double take() {
            double perPixel = products / 1000.0 / SIDE / SIDE;
            products = 0;
            return perPixel;
        }

        @Override
        public Layer convolution(Kernel kernel) {
            Convolution shape = kernel.convolution();
            float[] weights = kernel.weight().toArray();
            long taps = IntStream.range(0, weights.length)
                    .filter(i -> weights[i] != 0)
                    .count();
            IntUnaryOperator side = length -> (length + 2 * shape.padding() - shape.size()) / shape.stride() + 1;
            return new Layer() {
                @Override
                public Tensor apply(Tensor x) {
                    Extent in = x.extent();
                    Extent out =
                            new Extent(1, shape.outputs(), side.applyAsInt(in.height()), side.applyAsInt(in.width()));
                    products += taps * out.height() * out.width();
                    return zeros(out);
                }

                @Override
                public Layer rectified() {
                    return this;
                }
            };
        }

        @Override
        public Layer gatedBlock(Kernel expand, Kernel spatial, Kernel project) {
            return Layer.sequence(convolution(expand), convolution(spatial), convolution(project));
        }

        @Override
        public Tensor enter(Tensor values) {
            return values;
        }

        @Override
        public EntropyArithmetic precise() {
            return this;
        }

        @Override
        public Tensor leave(Tensor values) {
            return values;
        }

        @Override
        public Layer function(String name, Grid grid, Layer differentiable, DoubleUnaryOperator exact) {
            return x -> x;
        }

        @Override
        public Supplier<CdfTables> tables(String name, Supplier<List<CdfTable>> make) {
            return Floats.SINGLE.tables(name, make);
        }

        @Override
        public Supplier<Thresholds> thresholds(String name, Supplier<double[]> make) {
            return Floats.SINGLE.thresholds(name, make);
        }
    }
}
