/** The .jlic format, the public API and the ImageIO plug-in. */
@SuppressWarnings({"requires-automatic", "module"})
module io.github.jlic.codec {
    requires static transitive org.jspecify;
    requires transitive io.github.jlic.evaluation;
    requires transitive io.github.jlic.image;
    requires transitive io.github.jlic.models;
    requires io.github.jlic.kernels;
    requires io.github.jlic.weights;
    requires com.twelvemonkeys.imageio.core;

    exports io.github.jlic.codec;
    exports io.github.jlic.codec.loss to
            io.github.jlic.train;

    provides javax.imageio.spi.ImageReaderSpi with
            io.github.jlic.codec.imageio.JlicImageReaderSpi;
    provides javax.imageio.spi.ImageWriterSpi with
            io.github.jlic.codec.imageio.JlicImageWriterSpi;
}
