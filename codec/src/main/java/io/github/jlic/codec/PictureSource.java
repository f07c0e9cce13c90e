package io.github.jlic.codec;

import io.github.jlic.codec.format.SampleMapping;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.models.coding.Region;
import io.github.jlic.models.coding.RgbSource;

/** The colour of a picture as a model sees it. */
record PictureSource(Picture picture, SampleMapping mapping) implements RgbSource {
    @Override
    public float[] read(Region region) {
        float[] rgb = picture.readRgb(region.x(), region.y(), region.width(), region.height());
        if (!mapping.isPlain(picture.layout())) {
            float samplesPerLevel = picture.layout().maxSample() / 255f;
            for (int i = 0; i < rgb.length; i++) {
                rgb[i] = mapping.toLevel(rgb[i] * samplesPerLevel);
            }
        }
        return rgb;
    }
}
