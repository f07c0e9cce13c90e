package io.github.jlic.codec.format;

import io.github.jlic.codec.Tune;
import io.github.jlic.codec.correction.Correction;
import io.github.jlic.codec.correction.Detail;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.models.Conditions;
import io.github.jlic.models.coding.Quality;
import io.github.jlic.models.coding.TileGrid;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** The coded pixels of a file. Qualities are in hundredths. */
public sealed interface Content {
    /** Quality 99.99, as 100 is lossless. */
    int MAX_QUALITY = 9999;

    /** The largest RMS error of a 64x64 window at a quality, in 8-bit levels. */
    static double errorBound(int quality) {
        return Learned.step(Math.min(quality, MAX_QUALITY)) / 2;
    }

    /** The picture as it was. */
    record Lossless(Layer layer) implements Content {}

    /**
     * The picture with fewer colours, coded exactly.
     *
     * @param quality up to {@link #MAX_QUALITY}; decoding does not need it
     */
    record Reduced(int quality, Layer layer) implements Content {}

    /** Colour through a model, and alpha exactly. */
    record Learned(
            Latents latents,
            SampleMapping mapping,
            Optional<Detail> detail,
            Optional<Correction> correction,
            Optional<Layer> alpha)
            implements Content {
        /** Stands for the quality of a model that has none. Any lower number sets a step, even past quality 100. */
        public static final int FIXED_RATE = (1 << 14) - 1;

        /** The quantiser step of a stored quality. A fixed-rate model ignores it. */
        public static double step(int quality) {
            return quality == FIXED_RATE ? 1 : Quality.step(quality / 100.0);
        }

        /** The stored quality. */
        public int quality() {
            return latents.quality;
        }
    }

    /** What a model wrote: a stream for each tile of the grid. */
    record Latents(int modelId, Tune tune, int quality, TileGrid grid, List<ByteBuffer> streams) {
        /** What the model needs to know to read them. */
        public Conditions conditions() {
            return Conditions.of(tune == Tune.LOOK, Learned.step(quality));
        }
    }
}
