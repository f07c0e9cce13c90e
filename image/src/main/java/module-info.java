/** Pictures, their colour and metadata, and image files. */
@SuppressWarnings({"requires-automatic"})
module io.github.jlic.image {
    requires static transitive org.jspecify;
    requires transitive java.desktop;
    requires io.github.jlic.parallel;
    requires com.twelvemonkeys.imageio.core;
    requires com.twelvemonkeys.imageio.jpeg;
    requires com.twelvemonkeys.imageio.metadata;
    requires com.twelvemonkeys.imageio.tiff;
    requires com.twelvemonkeys.imageio.webp;

    exports io.github.jlic.codec.image;
}
