package io.github.jlic.codec.imageio;

import io.github.jlic.codec.Jlic;

/** One codec for all readers and writers: ImageIO makes a new one for each image, and loading a model takes time. */
final class SharedCodec {
    static final Jlic JLIC = Jlic.open();

    private SharedCodec() {}
}
