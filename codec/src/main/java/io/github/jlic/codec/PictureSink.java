package io.github.jlic.codec;

import io.github.jlic.codec.correction.Fractions;
import io.github.jlic.codec.format.SampleMapping;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.models.coding.Region;
import io.github.jlic.models.coding.RgbSink;
import java.util.Optional;

/**
 * Rounds a network's pixels into the colour channels of {@code target}, which shows the region {@code origin}.
 *
 * @param fractions for what rounding takes, if detail is to follow
 */
record PictureSink(Picture target, Region origin, SampleMapping mapping, Optional<Fractions> fractions)
        implements RgbSink {
    @Override
    public void write(Region region, float[] rgb) {
        PictureLayout layout = target.layout();
        int low = mapping.low();
        int high = mapping.high();
        int left = region.x() - origin.x();
        float[] exact = new float[region.width()];
        int[] row = new int[region.width()];
        for (int y = 0; y < region.height(); y++) {
            int top = region.y() + y - origin.y();
            for (int channel = 0; channel < layout.colourChannels(); channel++) {
                for (int i = 0, at = 3 * y * row.length + channel; i < row.length; i++, at += 3) {
                    exact[i] = mapping.toSample(layout.grey() ? (rgb[at] + rgb[at + 1] + rgb[at + 2]) / 3 : rgb[at]);
                    row[i] = Math.max(low, Math.min(high, (int) (exact[i] + 0.5f)));
                }
                target.writeChannel(channel, left, top, row.length, 1, row);
                if (fractions.isPresent()) {
                    for (int i = 0; i < row.length; i++) {
                        row[i] = Fractions.pack(exact[i] - row[i]);
                    }
                    fractions.get().parts().writeChannel(channel, left, top, row.length, 1, row);
                }
            }
        }
    }
}
