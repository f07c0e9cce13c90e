package io.github.jlic.bench.codecs;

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
enum ImageIoLibrary implements InMemoryCoder.Library {
    JPEG,
    PNG;

    private static final String JPEG_METADATA = "javax_imageio_jpeg_image_1.0";
    /** Below this quality, 4:2:0 gives photographs more PSNR for their size. */
    private static final int FULL_CHROMA = 50;

    static Codec jpeg() {
        return Codec.of(
                "jpeg",
                "JPEG",
                List.of("5", "12", "30", "60", "85", "95"),
                facts("baseline JPEG at quality {setting}, optimised Huffman tables, 4:4:4 from quality "
                        + FULL_CHROMA),
                new InMemoryCoder(JPEG, InMemoryCoder::isQuality));
    }

    static Codec png() {
        return Codec.of(
                "png",
                "PNG",
                List.of("9"),
                facts("PNG at deflate level {setting}"),
                new InMemoryCoder(PNG, setting -> setting.matches("\\d")));
    }

    private static Map<String, String> facts(String encode) {
        return Map.of("version", "ImageIO of Java " + System.getProperty("java.version"), "encode", encode);
    }

    @Override
    public byte[] encode(Picture picture, String setting) throws IOException {
        BufferedImage image = picture.toImage();
        ImageWriter writer = ImageIO.getImageWritersByFormatName(name()).next();
        var file = new ByteArrayOutputStream();
        try (var out = new MemoryCacheImageOutputStream(file)) {
            ImageWriteParam options = writer.getDefaultWriteParam();
            options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), options);
            float number = Float.parseFloat(setting);
            if (options instanceof JPEGImageWriteParam jpeg) {
                jpeg.setCompressionQuality(number / 100);
                jpeg.setOptimizeHuffmanTables(true);
                if (number >= FULL_CHROMA) {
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
