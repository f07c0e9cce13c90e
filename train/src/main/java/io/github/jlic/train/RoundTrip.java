package io.github.jlic.train;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.quality.Distortion;
import io.github.jlic.codec.quality.Metric;
import io.github.jlic.models.coding.Reconstruction;
import io.github.jlic.models.coding.Region;
import io.github.jlic.models.coding.RgbSink;
import io.github.jlic.models.coding.Settings;
import io.github.jlic.models.coding.TileGrid;
import io.github.jlic.models.coding.TiledCoder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * An 8-bit RGB picture through a model's entropy coder and back. A .jlic file would not do: its palette, its lossless
 * fallback and its correction give a good picture whatever the model does.
 */
record RoundTrip(double bpp, Picture decoded) {
    /** Encoder and decoder may differ only by rounding. */
    private static final double LEAST_AGREEMENT_DECIBELS = 50;

    /** Throws an unchecked exception, of whatever kind the fault trips, if the model cannot code the picture. */
    static RoundTrip of(Picture picture, TiledCoder coder, Settings settings) {
        int width = picture.width();
        int height = picture.height();
        TileGrid grid = new TileGrid(width, height);
        Picture expected = Picture.blank(picture.layout());
        List<ByteBuffer> streams = coder
                .encode(
                        grid,
                        region -> picture.readRgb(region.x(), region.y(), region.width(), region.height()),
                        settings,
                        new Reconstruction(into(expected), false))
                .stream()
                .map(ByteBuffer::wrap)
                .toList();
        long bytes = streams.stream().mapToLong(ByteBuffer::remaining).sum();
        Picture decoded = Picture.blank(picture.layout());
        coder.decode(grid, settings.conditions(), streams, new Region(0, 0, width, height), into(decoded));
        if (Metric.PSNR_RGB.of(Distortion.between(expected, decoded)).orElseThrow() < LEAST_AGREEMENT_DECIBELS) {
            throw new ArithmeticException("its decoder does not get the picture that its encoder meant");
        }
        // A curve has no point at no bytes.
        return new RoundTrip(
                (double) Byte.SIZE * Math.max(1, bytes) / picture.layout().pixels(), decoded);
    }

    private static RgbSink into(Picture target) {
        return (region, rgb) -> {
            int[] samples = new int[3 * region.width() * region.height()];
            Arrays.setAll(samples, i -> sample(rgb[i]));
            target.write(region.x(), region.y(), region.width(), region.height(), samples);
        };
    }

    private static int sample(float value) {
        if (!Float.isFinite(value)) {
            throw new ArithmeticException("its pixels are not numbers");
        }
        return Math.clamp(Math.round(value), 0, 255);
    }
}
