package io.github.jlic.models.compatible;

import io.github.jlic.entropy.compressai.Cdf;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.Network;
import io.github.jlic.models.coding.RgbSink;
import io.github.jlic.models.coding.RgbSource;
import io.github.jlic.models.compressai.CompressAiArchitecture;
import io.github.jlic.models.latent.Autoregressive;
import io.github.jlic.models.latent.FactorisedPrior;
import io.github.jlic.models.latent.Hyperprior;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.LatentCodec;
import io.github.jlic.models.latent.RasterScan;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.tensor.Torch;
import io.github.jlic.models.weights.WeightsException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes and reads the streams of CompressAI's {@code compress()}: those of the latent, and last that of the hyperprior's
 * summary. Thread-safe. The choice of tables rests on floats, so another machine may be unable to read them.
 */
public final class CompatibleCoder implements AutoCloseable {
    /** The whole latent and its context are in memory at once. */
    public static final long MAX_PIXELS = 1 << 26;

    private final Scope weights;
    private final int threads;
    private final int halo;
    private final Network network;
    private final List<Cdf> channelTables;
    private final ScaleTables scaleTables;
    private final @Nullable RasterScan scan;

    private CompatibleCoder(ModelFile file, Scope weights, int threads) {
        this.weights = weights;
        this.threads = threads;
        halo = file.architecture().halo();
        StoredParameters stored = new StoredParameters(file.tensors());
        network = file.architecture().build(file.dimensions(), Materials.floats(stored, Floats.SINGLE));
        LatentCodec codec = network.latentCodec();
        channelTables =
                ChannelTables.of(stored, (FactorisedPrior) (codec instanceof Hyperprior h ? h.summary() : codec));
        scaleTables = ScaleTables.of(stored);
        scan = codec instanceof Hyperprior h && h.main() instanceof Autoregressive main ? main.inRasterOrder() : null;
    }

    /** Builds a model's network in floats, to run on up to {@code threads} cores. */
    public static CompatibleCoder load(ModelFile file, int threads) throws ModelException {
        if (!(file.architecture() instanceof CompressAiArchitecture)) {
            throw new ModelException("model " + file.name() + " is not one of CompressAI's");
        }
        Scope weights = new Scope();
        try {
            Torch.useThreads(threads);
            return weights.own(() -> new CompatibleCoder(file, weights, threads));
        } catch (WeightsException | Torch.UnavailableException e) {
            weights.close();
            throw new ModelException("cannot use model " + file.name() + ": " + e.getMessage(), e);
        }
    }

    /** The size of the last stream's maps, which CompressAI's decoder must be told. */
    public Extent shape(int width, int height) {
        Extent latent = canvas(width, height).latent(channelTables.size());
        return network.latentCodec() instanceof Hyperprior hyperprior ? latent.reduced(hyperprior.stride()) : latent;
    }

    /** Encodes a picture. */
    public List<byte[]> encode(int width, int height, RgbSource source) {
        Canvas canvas = canvas(width, height);
        Streams.Writer writer = new Streams.Writer(channelTables, scaleTables);
        Torch.useThreads(threads);
        Scope.run(() -> code(Latent.of(canvas.analyse(network.analysis(), source)), writer));
        Collections.rotate(writer.written, -1);
        return List.copyOf(writer.written);
    }

    /**
     * Decodes a picture.
     *
     * @throws io.github.jlic.entropy.CorruptStreamException before any pixel is written, if a stream does not decode to its end
     */
    public void decode(int width, int height, List<byte[]> streams, RgbSink sink) {
        Canvas canvas = canvas(width, height);
        List<byte[]> inOrder = new ArrayList<>(streams);
        Collections.rotate(inOrder, 1);
        Streams.Reader reader = new Streams.Reader(channelTables, scaleTables, inOrder);
        Torch.useThreads(threads);
        Scope.run(() -> {
            Tensor latent = Scope.result(() -> code(Latent.unknown(canvas.latent(network.latentChannels())), reader));
            reader.finish();
            canvas.synthesise(network.synthesis(), latent, sink);
        });
    }

    private Tensor code(Latent latent, Streams streams) {
        LatentCodec codec = network.latentCodec();
        if (scan != null && codec instanceof Hyperprior h) {
            codec = new Hyperprior(
                    h.analysis(), h.channels(), h.stride(), h.summary(), h.synthesis(), streams.scanning(scan));
        }
        return codec.code(latent, streams);
    }

    /** Whether a picture of this size, once padded, is within {@link #MAX_PIXELS}. */
    public static boolean fits(long width, long height) {
        double cells = Math.ceil(width / (double) Canvas.ALIGNMENT) * Math.ceil(height / (double) Canvas.ALIGNMENT);
        return width > 0 && height > 0 && cells * Canvas.ALIGNMENT * Canvas.ALIGNMENT <= MAX_PIXELS;
    }

    private Canvas canvas(int width, int height) {
        if (!fits(width, height)) {
            throw new IllegalArgumentException("cannot code a picture of " + width + "x" + height);
        }
        return new Canvas(width, height, halo);
    }

    @Override
    public synchronized void close() {
        weights.close();
    }
}
