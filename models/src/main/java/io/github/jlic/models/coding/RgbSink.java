package io.github.jlic.models.coding;

/** Takes a decoded picture, in regions that do not overlap, from several threads at once. */
@FunctionalInterface
public interface RgbSink {
    /** Takes interleaved RGB on a scale from 0 to 255, neither rounded nor clamped. */
    void write(Region region, float[] rgb);
}
