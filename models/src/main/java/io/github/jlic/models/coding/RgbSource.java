package io.github.jlic.models.coding;

/** The picture to be encoded. Several threads may read at once. */
@FunctionalInterface
public interface RgbSource {
    /** A new array with a region inside the picture: interleaved RGB on a scale from 0 to 255, fractions allowed. */
    float[] read(Region region);
}
