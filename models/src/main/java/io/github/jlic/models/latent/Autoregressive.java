package io.github.jlic.models.latent;

import io.github.jlic.entropy.BlockCode;
import io.github.jlic.models.layers.Activations;
import io.github.jlic.models.layers.Convolution;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Kernel;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Predicts each position from its context and from the twelve before it in a 5x5 window (Minnen et al., 2018).
 *
 * <pre>
 * ■■■■■
 * ■■■■■ ─► window ─┐
 * ■■·              ├─► head ─► mean and scale of ·
 * context ─────────┘
 * </pre>
 *
 * <p>Exact arithmetic codes by wavefront: all positions with the same {@code column + 3 * row} depend only on earlier
 * fronts, and go through the network together. Floats take the whole map at once, with the rounded or noisy latent
 * standing in for the decoded one.
 */
public final class Autoregressive implements ConditionalCodec {
    private static final int SLOPE = Neighbourhoods.REACH + 1;

    /** Asks a quantiser for its stand-in for rounding, without being charged for it. */
    private static final Distribution FREE = new Distribution() {
        @Override
        public Tensor bits(Tensor symbols) {
            return Tensor.full(0, symbols.shape());
        }

        @Override
        public BlockCode code(Extent extent) {
            throw new IllegalStateException("a stand-in is never coded");
        }
    };

    private final EntropyArithmetic entropy;
    private final GaussianConditional gaussian;
    private final Kernel taps;
    private final List<Kernel> head;
    private final Layer spatial;
    private final Layer first;
    private final Layer rest;

    /**
     * Wires up the model.
     *
     * @param window 5x5, of which only the taps before the centre count
     * @param head 1x1 layers with leaky ReLUs between them, from the context and the window's result to scales and means
     */
    public Autoregressive(EntropyArithmetic entropy, GaussianConditional gaussian, Kernel window, List<Kernel> head) {
        this.entropy = entropy;
        this.gaussian = gaussian;
        this.head = List.copyOf(head);
        Convolution shape = window.convolution();
        Convolution gathered = Convolution.of(Neighbourhoods.TAPS * shape.inputs(), shape.outputs(), 1);
        Tensor weight = window.weight()
                .reshape(shape.outputs(), shape.inputs(), -1)
                .slice(2, 0, Neighbourhoods.TAPS)
                .permute(0, 2, 1)
                .reshape(gathered.weightShape());
        taps = new Kernel(window.name(), gathered, weight, window.bias());
        spatial = entropy.convolution(taps);
        first = entropy.convolution(head.get(0));
        rest = Layer.sequence(head.stream()
                .skip(1)
                .flatMap(kernel -> Stream.of(Activations.leakyRelu(entropy), entropy.convolution(kernel)))
                .toList());
    }

    @Override
    public Coded code(Latent latent, Tensor context, Quantiser quantiser) {
        if (entropy.isExact()) {
            return new Coded(byWavefront(latent, context, quantiser), context);
        }
        Tensor neighbours = Neighbourhoods.ofAll(quantiser.symbols(latent, FREE));
        return new Coded(code(latent, context, neighbours, quantiser), context);
    }

    /** The same model for formats whose symbols come in raster order. It must have been built on floats. */
    public RasterScan inRasterOrder() {
        return new RasterScan(this::firstLayer, taps, head);
    }

    private Tensor byWavefront(Latent latent, Tensor context, Quantiser quantiser) {
        Extent extent = latent.extent();
        Neighbourhoods decoded = new Neighbourhoods(extent);
        Tensor known = latent.values();
        float[] values = known == null ? new float[0] : known.toInterleaved();
        float[] contexts = context.toInterleaved();
        int contextChannels = context.extent().channels();
        for (int front = 0; front < extent.width() + SLOPE * (extent.height() - 1); front++) {
            int[] positions = positions(extent, front);
            if (positions.length > 0) {
                decoded.put(positions, Scope.call(() -> {
                    Latent part = latent.map(
                            extent.withSize(1, positions.length),
                            all -> Neighbourhoods.pick(values, extent.channels(), positions));
                    Tensor given = Neighbourhoods.pick(contexts, contextChannels, positions);
                    return code(part, given, decoded.of(positions), quantiser).toInterleaved();
                }));
            }
        }
        return decoded.whole();
    }

    private static int[] positions(Extent extent, int front) {
        return IntStream.range(0, extent.height())
                .filter(row -> front - SLOPE * row >= 0 && front - SLOPE * row < extent.width())
                .map(row -> row * extent.width() + front - SLOPE * row)
                .toArray();
    }

    private Tensor code(Latent latent, Tensor context, Tensor neighbours, Quantiser quantiser) {
        Prediction prediction = gaussian.predict(rest.apply(firstLayer(context, neighbours)));
        return quantiser
                .symbols(latent, prediction.means(), prediction.distribution())
                .plus(prediction.means());
    }

    private Tensor firstLayer(Tensor context, Tensor neighbours) {
        return first.apply(Tensor.concat(1, List.of(context, spatial.apply(entropy.enter(neighbours)))));
    }
}
