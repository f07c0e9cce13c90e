package io.github.jlic.codec.imageio;

import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.format.PixelLimit;

/** One codec for all readers and writers: ImageIO makes a new one for each image, and loading a model takes time. */
final class SharedCodec {
    static final Jlic JLIC = Jlic.open();

    private SharedCodec() {}

    /** ImageIO's own calls take no settings, so a service sets its limit in a system property. */
    static PixelLimit limit() {
        String pixels = System.getProperty("jlic.maxPixels");
        return pixels == null ? PixelLimit.WIDEST : new PixelLimit(Long.parseLong(pixels));
    }
}
