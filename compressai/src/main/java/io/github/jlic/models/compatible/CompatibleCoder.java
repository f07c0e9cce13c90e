package io.github.jlic.models.compatible;

import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.entropy.compressai.Cdf;
import io.github.jlic.models.Engine;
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
import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.WeightsException;
import io.github.jlic.parallel.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes and reads the streams of CompressAI's {@code compress()}: those of the latent, and last that of the
 * hyper-latent. Thread-safe. The choice of tables rests on floats, so another machine may be unable to read them.
 */
public final class CompatibleCoder implements AutoCloseable {
    /** The whole latent and its context are in memory at once. */
    public static final long MAX_PIXELS = 1 << 26;

    private final Scope weights;
    private final Workers workers;
    private final int halo;
    private final Network network;
    private final List<Cdf> channelTables;
    private final ScaleTables scaleTables;
    private final @Nullable RasterScan scan;

    private CompatibleCoder(ModelFile file, Scope weights, int threads) {
        this.weights = weights;
        workers = new Workers(threads);
        halo = file.architecture().halo();
        StoredParameters stored = new StoredParameters(file.tensors());
        network = file.architecture().build(file.dimensions(), Materials.floats(stored, Floats.SINGLE));
        LatentCodec codec = network.latentCodec();
        channelTables = switch (codec) {
            case FactorisedPrior prior -> ChannelTables.of(stored, prior);
            case Hyperprior hyperprior
            when hyperprior.hyperCodec() instanceof FactorisedPrior prior -> ChannelTables.of(stored, prior);
            default -> throw new WeightsException("it has no factorised prior");
        };
        scaleTables = ScaleTables.of(stored);
        scan = codec instanceof Hyperprior h && h.main() instanceof Autoregressive main ? main.inRasterOrder() : null;
    }

    /** Builds a model's network in floats, to run on up to {@code threads} cores. */
    public static CompatibleCoder load(ModelFile file, int threads) throws ModelException {
        if (!(file.architecture() instanceof CompressAiArchitecture)) {
            throw new ModelException("model " + file.name() + " is not one of CompressAI's");
        }
        Engine.TORCH.require(Device.CPU);
        Scope weights = new Scope();
        try {
            return weights.own(() -> new CompatibleCoder(file, weights, threads));
        } catch (WeightsException e) {
            weights.close();
            throw new ModelException("cannot use model " + file.name() + ": " + e.getMessage(), e);
        }
    }

    /** The size of the last stream's maps, which CompressAI's decoder must be told. */
    public Extent shape(int width, int height) {
        Extent latent = padded(width, height).latent(channelTables.size());
        return network.latentCodec() instanceof Hyperprior hyperprior ? latent.reduced(hyperprior.stride()) : latent;
    }

    /** Encodes a picture. */
    public List<byte[]> encode(int width, int height, RgbSource source) {
        PaddedPicture padded = padded(width, height);
        List<byte[]> written = new ArrayList<>();
        workers.forEach(
                List.of(padded),
                whole -> Scope.run(() ->
                        code(Latent.of(whole.analyse(network.analysis(), source)), new StreamSource.Writer(written))));
        Collections.rotate(written, -1);
        return List.copyOf(written);
    }

    /**
     * Decodes a picture.
     *
     * @throws io.github.jlic.entropy.CorruptStreamException before any pixel is written, if a stream does not decode to its end
     */
    public void decode(int width, int height, List<byte[]> streams, RgbSink sink) {
        PaddedPicture padded = padded(width, height);
        List<byte[]> inOrder = new ArrayList<>(streams);
        Collections.rotate(inOrder, 1);
        Iterator<byte[]> unread = inOrder.iterator();
        workers.forEach(
                List.of(padded),
                whole -> Scope.run(() -> {
                    Latent unknown = Latent.unknown(whole.latent(network.latentChannels()));
                    Tensor latent = Scope.result(() -> code(unknown, new StreamSource.Reader(unread)));
                    if (unread.hasNext()) {
                        throw new CorruptStreamException("there are too many coded streams");
                    }
                    whole.synthesise(network.synthesis(), latent, sink);
                }));
    }

    private Tensor code(Latent latent, StreamSource source) {
        Streams streams = new Streams(channelTables, scaleTables, source);
        LatentCodec codec = network.latentCodec();
        if (scan != null && codec instanceof Hyperprior h) {
            codec = new Hyperprior(
                    h.analysis(), h.channels(), h.stride(), h.hyperCodec(), h.synthesis(), streams.scanning(scan));
        }
        return codec.code(latent, streams);
    }

    /** Whether a picture of this size, once padded, is within {@link #MAX_PIXELS}. */
    public static boolean fits(long width, long height) {
        double cells = Math.ceil(width / (double) PaddedPicture.ALIGNMENT)
                * Math.ceil(height / (double) PaddedPicture.ALIGNMENT);
        return width > 0 && height > 0 && cells * PaddedPicture.ALIGNMENT * PaddedPicture.ALIGNMENT <= MAX_PIXELS;
    }

    private PaddedPicture padded(int width, int height) {
        if (!fits(width, height)) {
            throw new IllegalArgumentException("cannot code a picture of " + width + "x" + height);
        }
        return new PaddedPicture(width, height, halo);
    }

    @Override
    public synchronized void close() {
        weights.close();
    }
}
