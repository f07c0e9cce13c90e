package io.github.jlic.codec.correction;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.CoefficientCoder;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.models.coding.Region;
import io.github.jlic.parallel.Workers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/**
 * What a model's picture lacks, as quantised DCT coefficients. A latent has half as many values as its picture, so this
 * carries the finest texture, and everything from the model's best up to lossless.
 *
 * @param step the worth of one unit, in 256ths of a sample
 * @param layer an empty stream is a tile that adds nothing
 */
public record Detail(int step, Layer layer) {
    /** The units of a step in one sample. */
    public static final int STEPS_PER_SAMPLE = 256;

    /** A tile that removes less of its error is not worth decoding. */
    private static final double LEAST_GAIN = 0.002;

    /** Adds detail to {@code decoded}, with a step in samples, and returns it if there is any. */
    public static Optional<Detail> add(
            Picture original, Picture decoded, Fractions fractions, double samples, Workers workers) {
        int step = (int) Math.round(samples * STEPS_PER_SAMPLE);
        List<ByteBuffer> streams = workers.map(
                Layer.tiles(original.width(), original.height(), Layer.SMALL_TILE),
                tile -> addTile(original, decoded, fractions, tile, (double) step / STEPS_PER_SAMPLE));
        return streams.stream().anyMatch(ByteBuffer::hasRemaining)
                ? Optional.of(new Detail(step, new Layer(Layer.SMALL_TILE, streams)))
                : Optional.empty();
    }

    /** Adds it to {@code target}, which holds the region {@code wanted} of a picture with this layout. */
    public void apply(PictureLayout layout, Region wanted, Picture target, Fractions fractions, Workers workers) {
        layer.forEachTile(layout.width(), layout.height(), wanted, workers, (tile, stream) -> {
            if (stream.hasRemaining()) {
                BlockTransform transform = new BlockTransform(tile.width(), tile.height(), layout.colourChannels());
                float[] coefficients =
                        CoefficientCoder.decode(stream, transform.columns(), transform.rows(), transform.channels());
                addSamples(
                        transform,
                        transform.apply(coefficients, true, (double) step / STEPS_PER_SAMPLE),
                        tile,
                        wanted,
                        target,
                        fractions);
            }
        });
    }

    private static ByteBuffer addTile(
            Picture original, Picture decoded, Fractions fractions, Region tile, double step) {
        BlockTransform transform = new BlockTransform(
                tile.width(), tile.height(), original.layout().colourChannels());
        float[] errors = transform.blank();
        int[] wanted = new int[tile.width()];
        int[] present = new int[tile.width()];
        int[] parts = new int[tile.width()];
        for (int y = 0; y < tile.height(); y++) {
            for (int channel = 0; channel < transform.channels(); channel++) {
                original.readChannel(channel, tile.x(), tile.y() + y, tile.width(), 1, wanted);
                decoded.readChannel(channel, tile.x(), tile.y() + y, tile.width(), 1, present);
                fractions.parts().readChannel(channel, tile.x(), tile.y() + y, tile.width(), 1, parts);
                for (int x = 0; x < wanted.length; x++) {
                    errors[transform.index(channel, x, y)] = wanted[x] - present[x] - Fractions.unpack(parts[x]);
                }
            }
        }
        float[] exact = transform.apply(errors, false, 1 / step);
        float[] coded = exact.clone();
        byte[] stream = CoefficientCoder.encode(coded, transform.columns(), transform.rows());
        double before = 0;
        double after = 0;
        for (int i = 0; i < exact.length; i++) {
            before += exact[i] * exact[i];
            after += (exact[i] - coded[i]) * (exact[i] - coded[i]);
        }
        if (after >= (1 - LEAST_GAIN) * before) {
            return ByteBuffer.allocate(0);
        }
        addSamples(
                transform,
                transform.apply(coded, true, step),
                tile,
                new Region(0, 0, decoded.width(), decoded.height()),
                decoded,
                fractions);
        return ByteBuffer.wrap(stream);
    }

    private static void addSamples(
            BlockTransform transform, float[] samples, Region tile, Region shown, Picture target, Fractions fractions) {
        Region part = tile.intersection(shown);
        int max = target.layout().maxSample();
        int[] row = new int[part.width()];
        int[] parts = new int[part.width()];
        for (int y = part.y(); y < part.bottom(); y++) {
            for (int channel = 0; channel < transform.channels(); channel++) {
                target.readChannel(channel, part.x() - shown.x(), y - shown.y(), row.length, 1, row);
                fractions.parts().readChannel(channel, part.x() - shown.x(), y - shown.y(), row.length, 1, parts);
                for (int i = 0; i < row.length; i++) {
                    float sample = samples[transform.index(channel, part.x() - tile.x() + i, y - tile.y())];
                    row[i] = Math.clamp((long) row[i] + Math.round(sample + Fractions.unpack(parts[i])), 0, max);
                }
                target.writeChannel(channel, part.x() - shown.x(), y - shown.y(), row.length, 1, row);
            }
        }
    }
}
