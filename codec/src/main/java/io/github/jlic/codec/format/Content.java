package io.github.jlic.codec.format;

import io.github.jlic.codec.correction.Correction;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.models.coding.Quality;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** The coded pixels of a file. */
public sealed interface Content {
    /** All channels, exactly. */
    record Lossless(Layer layer) implements Content {}

    /**
     * Colour through a model, and alpha exactly.
     *
     * @param quality in hundredths, up to {@link #MAX_QUALITY}, or {@link #FIXED_RATE}
     * @param streams one for each of the model's tiles
     */
    record Learned(
            int modelId, int quality, List<ByteBuffer> streams, Optional<Correction> correction, Optional<Layer> alpha)
            implements Content {
        /** Quality 99.99, as 100 is lossless. */
        public static final int MAX_QUALITY = 9999;

        /** Stands for the quality of a model that has none. */
        public static final int FIXED_RATE = 0xFFFF;

        /** The quantiser step of a stored quality. A fixed-rate model ignores it. */
        public static double step(int quality) {
            return quality == FIXED_RATE ? 1 : Quality.step(quality / 100.0);
        }
    }
}
