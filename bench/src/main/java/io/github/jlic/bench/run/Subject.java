package io.github.jlic.bench.run;

import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.codecs.Coder.RoundTrip;
import io.github.jlic.bench.codecs.Digests;
import io.github.jlic.bench.codecs.Specimen;
import io.github.jlic.codec.image.Pictures;
import java.awt.Rectangle;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file of the data set while it is measured. It is decoded only if the cache lacks something. Thread-safe. */
final class Subject implements Closeable {
    private final byte[] file;
    private final String digest;
    private final Cache cache;
    private @Nullable Specimen specimen;

    Subject(byte[] file, Cache cache) {
        this.file = file;
        this.digest = Digests.of(file);
        this.cache = cache;
    }

    /** Decodes the file, if that has not been done. */
    synchronized Specimen specimen() throws IOException {
        if (specimen == null) {
            specimen = new Specimen(Pictures.read(file), cache.scratch());
        }
        return specimen;
    }

    boolean isMeasured(Codec codec, String setting) {
        return cache.get(Cache.key(digest, codec, setting)).isPresent();
    }

    /** Measures unless the cache has it, with the crop in {@code window} if there is one. */
    Measurement measure(Codec codec, String setting, Optional<Rectangle> window) throws IOException {
        String key = Cache.key(digest, codec, setting);
        Optional<Measurement> known = cache.get(key);
        if (known.isPresent() && (window.isEmpty() || Files.exists(crop(codec, setting, window.get())))) {
            return known.get();
        }
        RoundTrip trip = codec.coder().run(specimen(), setting);
        Measurement measured = Measurement.of(specimen().picture(), trip);
        if (window.isPresent()) {
            Crops.save(trip.decoded(), window.get(), crop(codec, setting, window.get()));
        }
        return cache.put(key, measured);
    }

    Path crop(Codec codec, String setting, Rectangle window) {
        return cache.crop(Digests.of(Cache.key(digest, codec, setting) + window));
    }

    Path originalCrop(Rectangle window) throws IOException {
        Path crop = cache.crop(Digests.of(digest + window));
        if (!Files.exists(crop)) {
            Crops.save(specimen().picture(), window, crop);
        }
        return crop;
    }

    @Override
    public synchronized void close() throws IOException {
        if (specimen != null) {
            specimen.close();
        }
    }
}
