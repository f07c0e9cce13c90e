package io.github.jlic.bench.codecs;

import io.github.jlic.codec.Tune;
import io.github.jlic.codec.image.Picture;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.plugins.jpeg.JPEGImageWriteParam;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.w3c.dom.Element;

/** The codecs that every JDK has. */
record ImageIoLibrary(String format, Tune tune) implements InMemoryCoder.Library {
    private static final String JPEG_METADATA = "javax_imageio_jpeg_image_1.0";

    static Codec jpeg(Tune tune) {
        return Codec.of(
                "jpeg",
                "JPEG",
                tune,
                List.of("5", "12", "30", "60", "85", "95"),
                facts("baseline JPEG at quality {setting}, optimised Huffman tables, 4:4:4 from quality "
                        + fullChromaFrom(tune)),
                new InMemoryCoder(new ImageIoLibrary("jpeg", tune), InMemoryCoder::isQuality));
    }

    static Codec png(Tune tune) {
        return Codec.of(
                "png",
                "PNG",
                tune,
                List.of("9"),
                facts("PNG at deflate level {setting}"),
                new InMemoryCoder(new ImageIoLibrary("png", tune), setting -> setting.matches("\\d")));
    }

    /** Below this quality, 4:2:0 serves photographs better. */
    private static int fullChromaFrom(Tune tune) {
        return tune == Tune.PSNR ? 50 : 90;
    }

    private static Map<String, String> facts(String encode) {
        return Map.of("version", "ImageIO of Java " + System.getProperty("java.version"), "encode", encode);
    }

    @Override
    public byte[] encode(Picture picture, String setting) throws IOException {
        BufferedImage image = picture.toImage();
        ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
        var file = new ByteArrayOutputStream();
        try (var out = new MemoryCacheImageOutputStream(file)) {
            ImageWriteParam options = writer.getDefaultWriteParam();
            options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), options);
            float number = Float.parseFloat(setting);
            if (options instanceof JPEGImageWriteParam jpeg) {
                jpeg.setCompressionQuality(number / 100);
                jpeg.setOptimizeHuffmanTables(true);
                if (number >= fullChromaFrom(tune)) {
                    keepAllChroma(metadata);
                }
            } else {
                // The PNG writer takes its level as 9 - round(9 * quality).
                options.setCompressionQuality(1 - number / 9);
            }
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, metadata), options);
        } finally {
            writer.dispose();
        }
        return file.toByteArray();
    }

    @Override
    public Picture decode(byte[] file) throws IOException {
        return Picture.of(ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(file))));
    }

    private static void keepAllChroma(IIOMetadata metadata) throws IOException {
        var tree = (Element) metadata.getAsTree(JPEG_METADATA);
        var luma = (Element) tree.getElementsByTagName("componentSpec").item(0);
        luma.setAttribute("HsamplingFactor", "1");
        luma.setAttribute("VsamplingFactor", "1");
        metadata.setFromTree(JPEG_METADATA, tree);
    }
}
