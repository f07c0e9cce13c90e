package io.github.jlic.codec;

import io.github.jlic.codec.format.SampleMapping;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.models.coding.Region;
import io.github.jlic.models.coding.RgbSink;

/** Rounds a network's pixels into the colour channels of {@code target}, which shows the region {@code origin}. */
record PictureSink(Picture target, Region origin, SampleMapping mapping) implements RgbSink {
    @Override
    public void write(Region region, float[] rgb) {
        PictureLayout layout = target.layout();
        int low = mapping.low();
        int high = mapping.high();
        int[] row = new int[region.width()];
        for (int y = 0; y < region.height(); y++) {
            for (int channel = 0; channel < layout.colourChannels(); channel++) {
                for (int i = 0, at = 3 * y * row.length + channel; i < row.length; i++, at += 3) {
                    float value = layout.grey() ? (rgb[at] + rgb[at + 1] + rgb[at + 2]) / 3 : rgb[at];
                    row[i] = Math.max(low, Math.min(high, (int) (mapping.toSample(value) + 0.5f)));
                }
                target.writeChannel(channel, region.x() - origin.x(), region.y() + y - origin.y(), row.length, 1, row);
            }
        }
    }
}
