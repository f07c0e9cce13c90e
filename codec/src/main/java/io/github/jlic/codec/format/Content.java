package io.github.jlic.codec.format;

import io.github.jlic.codec.correction.Correction;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.models.coding.Quality;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** The coded pixels of a file. */
public sealed interface Content {
    /** What needs no model. */
    sealed interface Plain extends Content {
        /** All channels. */
        Layer layer();
    }

    /** The picture as it was. */
    record Lossless(Layer layer) implements Plain {}

    /**
     * The picture with fewer colours.
     *
     * @param quality in hundredths, up to {@link Learned#MAX_QUALITY}; decoding does not need it
     */
    record Reduced(int quality, Layer layer) implements Plain {}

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

        /** The largest RMS error of a 64x64 window at a stored quality, in 8-bit levels. */
        public static double errorBound(int quality) {
            return step(quality) / 2;
        }

        /** The quantiser step of a stored quality. A fixed-rate model ignores it. */
        public static double step(int quality) {
            return quality == FIXED_RATE ? 1 : Quality.step(quality / 100.0);
        }
    }
}
