package io.github.jlic.bench.codecs;

import io.github.jlic.codec.image.Picture;
import java.io.IOException;

/** Encodes and decodes on one core. Several threads may call it at once. */
@FunctionalInterface
public interface Coder extends AutoCloseable {
    /** The size of the whole file, the times in seconds, and what came back. */
    record RoundTrip(long bytes, double encodingTime, double decodingTime, Picture decoded) {}

    RoundTrip run(SourcePicture source, String setting) throws IOException;

    /** False if the setting is known to be wrong. */
    default boolean accepts(String setting) {
        return true;
    }

    @Override
    default void close() {}
}
