package io.github.jlic.codec;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.format.PixelLimit;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.models.Engine;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.coding.Region;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.parallel.Workers;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Encodes and decodes .jlic files.
 *
 * <pre>{@code
 * try (Jlic jlic = Jlic.open()) {
 *     byte[] file = jlic.encode(image, EncodeOptions.quality(70));
 *     BufferedImage decoded = jlic.decode(file);
 * }
 * }</pre>
 *
 * <p>A codec is thread-safe and worth keeping: its model and its engine load when they are first needed. What
 * goes wrong with a file, a model or a target is a {@link JlicException}. Streams are left open. A call whose thread is
 * interrupted stops within a tile, with an {@link InterruptedIOException}.
 */
public final class Jlic implements AutoCloseable {
    private final Models models;
    private final PixelLimit limit;
    private final Workers workers;
    private final PictureDecoder decoder;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Jlic(Builder builder) {
        models = new Models(builder.model, new LazyModel.Placement(builder.engine, builder.device));
        limit = builder.limit;
        workers = new Workers(builder.threads);
        decoder = new PictureDecoder(models, workers, limit);
    }

    /** A codec with the built-in model that uses all cores. */
    public static Jlic open() {
        return builder().open();
    }

    /** Starts from the settings of {@link #open()}. */
    public static Builder builder() {
        return new Builder();
    }

    /** Starts loading the engine and the model in the background, so that the caller can read its input meanwhile. */
    public void preload() {
        Engine.inBackground(() -> whileOpen(models.forEncoding()::loaded));
    }

    /** The codec's model, which is read now if it has not been. */
    public ModelFile model() throws JlicException {
        return models.forEncoding().file();
    }

    /** Encodes an image of any type with {@link EncodeOptions#DEFAULT}. */
    public byte[] encode(BufferedImage image) throws IOException {
        return encode(image, EncodeOptions.DEFAULT);
    }

    /** Encodes an image of any type. */
    public byte[] encode(BufferedImage image, EncodeOptions options) throws IOException {
        limit.require(image.getWidth(), image.getHeight());
        return encode(Picture.of(image), options);
    }

    /** Encodes an image to a stream, which gets nothing if that fails. */
    public void encode(BufferedImage image, EncodeOptions options, OutputStream out) throws IOException {
        out.write(encode(image, options));
    }

    /** Encodes a picture with its metadata. */
    public byte[] encode(Picture picture, EncodeOptions options) throws IOException {
        limit.require(picture.width(), picture.height());
        return whileOpen(() -> {
            boolean searches = options.effort() > 0 && !options.isLossless();
            LazyModel model = searches ? models.forEncoding().searching() : models.forEncoding();
            return new PictureEncoder(picture, options, model, workers).encode();
        });
    }

    /** Encodes a picture with its metadata to a stream, which gets nothing if that fails. */
    public void encode(Picture picture, EncodeOptions options, OutputStream out) throws IOException {
        out.write(encode(picture, options));
    }

    /** Decodes a file to an image in its own depth, in sRGB or grey. */
    public BufferedImage decode(byte[] file) throws IOException {
        return decodePicture(file).toImage();
    }

    /** Decodes the rest of a stream. */
    public BufferedImage decode(InputStream in) throws IOException {
        return decodePicture(in).toImage();
    }

    /** Decodes a region. See {@link #decodePicture(byte[], Rectangle)}. */
    public BufferedImage decode(byte[] file, Rectangle region) throws IOException {
        return decodePicture(file, region).toImage();
    }

    /** Decodes a file to a picture with its metadata. */
    public Picture decodePicture(byte[] file) throws IOException {
        JlicFile parsed = JlicFile.parse(file);
        Region whole = new Region(0, 0, parsed.layout().width(), parsed.layout().height());
        return whileOpen(() -> decoder.decode(parsed, whole));
    }

    /** Decodes the rest of a stream to a picture with its metadata. */
    public Picture decodePicture(InputStream in) throws IOException {
        return decodePicture(JlicFile.readAll(in));
    }

    /**
     * Decodes a region, from only the tiles that it needs.
     *
     * @throws IllegalArgumentException if the region is empty or not wholly within the picture
     */
    public Picture decodePicture(byte[] file, Rectangle region) throws IOException {
        JlicFile parsed = JlicFile.parse(file);
        PictureLayout layout = parsed.layout();
        if (!new Rectangle(layout.width(), layout.height()).contains(region)) {
            throw new IllegalArgumentException("the region " + region.width + "x" + region.height + " at " + region.x
                    + "," + region.y + " is not within the picture of " + layout.width() + "x" + layout.height());
        }
        return whileOpen(() -> decoder.decode(parsed, new Region(region.x, region.y, region.width, region.height)));
    }

    /** Frees the model's memory once the calls in progress are done. Later calls are an error. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            models.release();
        }
    }

    @FunctionalInterface
    private interface Work<T> {
        T run() throws IOException;
    }

    private <T> T whileOpen(Work<T> work) throws IOException {
        if (closed.get() || !models.retain()) {
            throw new IllegalStateException("the codec is closed");
        }
        try {
            return work.run();
        } catch (CancellationException e) {
            InterruptedIOException interrupted = new InterruptedIOException(e.getMessage());
            interrupted.initCause(e);
            throw interrupted;
        } catch (OutOfMemoryError e) {
            // What fails is one of a few huge arrays, and nothing outlives the call.
            long mebibytes = Runtime.getRuntime().maxMemory() >> 20;
            throw new JlicException(
                    Reason.TOO_LARGE,
                    "the picture is too large for a Java heap of " + mebibytes + " MiB; raise it with -Xmx",
                    e);
        } finally {
            models.release();
        }
    }

    /** The settings of a codec. */
    public static final class Builder {
        private Optional<LazyModel.Source> model = Optional.empty();
        private int threads = Runtime.getRuntime().availableProcessors();
        private Optional<Engine> engine = Optional.empty();
        private Device device = Device.CPU;
        private PixelLimit limit = PixelLimit.WIDEST;

        private Builder() {}

        /** A model by name or path, read when it is first needed. */
        public Builder model(String nameOrPath) {
            model = Optional.of(() -> ModelFile.named(nameOrPath));
            return this;
        }

        /** The model in a file, read when it is first needed. */
        public Builder model(Path file) {
            model = Optional.of(() -> ModelFile.read(file));
            return this;
        }

        /** A model that has been read. */
        public Builder model(ModelFile file) {
            model = Optional.of(() -> file);
            return this;
        }

        /** How many cores the codec may use, shared among its callers. Files do not depend on it. */
        public Builder threads(int threads) {
            if (threads < 1) {
                throw new IllegalArgumentException("need at least one thread, not " + threads);
            }
            this.threads = threads;
            return this;
        }

        /** The one engine to use. By default each call takes the fastest that can do its work. */
        public Builder engine(Engine engine) {
            this.engine = Optional.of(engine);
            return this;
        }

        /** Where the transforms run. Files made on one device decode on any other. */
        public Builder device(Device device) {
            this.device = device;
            return this;
        }

        /** The most pixels that one call may encode or decode. A small file can hold a huge flat picture. */
        public Builder maxPixels(long maxPixels) {
            limit = new PixelLimit(maxPixels);
            return this;
        }

        /** Makes the codec, which takes no time and loads nothing. */
        public Jlic open() {
            return new Jlic(this);
        }
    }
}
