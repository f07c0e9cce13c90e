package io.github.jlic.bench.run;

import io.github.jlic.bench.codecs.Butteraugli;
import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.codecs.Coder.RoundTrip;
import io.github.jlic.bench.codecs.Digests;
import io.github.jlic.bench.codecs.SourcePicture;
import io.github.jlic.codec.image.Pictures;
import java.awt.Rectangle;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file of the data set while it is measured. It is decoded only if the cache lacks something. Thread-safe. */
final class CachedImage implements Closeable {
    private final byte[] file;
    private final String digest;
    private final Cache cache;
    private final Optional<Butteraugli> butteraugli;
    private @Nullable SourcePicture source;

    CachedImage(byte[] file, Cache cache, Optional<Butteraugli> butteraugli) {
        this.butteraugli = butteraugli;
        this.file = file;
        this.digest = Digests.of(file);
        this.cache = cache;
    }

    /** Decodes the file, if that has not been done. */
    synchronized SourcePicture source() throws IOException {
        if (source == null) {
            source = new SourcePicture(Pictures.read(file), cache.scratch());
        }
        return source;
    }

    boolean isMeasured(Codec codec, String setting) {
        return cache.get(key(codec, setting)).isPresent();
    }

    /** Measures unless the cache has it, with the crop in {@code window} if there is one. */
    Measurement measure(Codec codec, String setting, Optional<Rectangle> window) throws IOException {
        String key = key(codec, setting);
        Optional<Measurement> known = cache.get(key);
        if (known.isPresent() && (window.isEmpty() || Files.exists(crop(codec, setting, window.get())))) {
            return known.get();
        }
        RoundTrip trip = codec.coder().run(source(), setting);
        Measurement measured = Measurement.of(source(), trip, butteraugli);
        if (window.isPresent()) {
            Crops.save(trip.decoded(), window.get(), crop(codec, setting, window.get()));
        }
        return cache.put(key, measured);
    }

    Path crop(Codec codec, String setting, Rectangle window) {
        return cache.crop(Digests.of(key(codec, setting) + window));
    }

    Path originalCrop(Rectangle window) throws IOException {
        Path crop = cache.crop(Digests.of(digest + window));
        if (!Files.exists(crop)) {
            Crops.save(source().picture(), window, crop);
        }
        return crop;
    }

    /** Names a measurement by all that it depends on. */
    private String key(Codec codec, String setting) {
        String judge = butteraugli.map(Butteraugli::build).orElse("");
        return Digests.of(String.join("\n", digest, codec.facts().toString(), setting, judge));
    }

    @Override
    public synchronized void close() throws IOException {
        if (source != null) {
            source.close();
        }
    }
}
