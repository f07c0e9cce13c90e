package io.github.jlic.codec.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.jlic.codec.image.Metadata.Kind;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.w3c.dom.Node;

/** Writes opaque 8-bit pictures as JPEG, at a quality that adds little to the loss they already have. */
final class JpegWriter {
    static final int MAX_SIDE = 65_500;

    private static final float QUALITY = 0.95f;
    private static final int MAX_SEGMENT_BYTES = 65_533;
    private static final String TREE_FORMAT = "javax_imageio_jpeg_image_1.0";

    private JpegWriter() {}

    /** Whether the EXIF or XMP block, if there is one, fits its single segment. */
    static boolean fits(Metadata metadata, Kind kind) {
        return metadata.get(kind).map(block -> block.length).orElse(0)
                        + prefix(kind).length()
                <= MAX_SEGMENT_BYTES;
    }

    static void write(Picture picture, OutputStream out) throws IOException {
        // Without its profile the samples are written as they are.
        BufferedImage image = picture.withMetadata(Metadata.NONE).toImage();
        ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            ImageWriteParam param = writer.getDefaultWriteParam();
            param.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            param.setCompressionQuality(QUALITY);
            IIOMetadata markers = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), param);
            IIOMetadataNode tree = (IIOMetadataNode) markers.getAsTree(TREE_FORMAT);
            IIOMetadataNode luma =
                    (IIOMetadataNode) tree.getElementsByTagName("componentSpec").item(0);
            luma.setAttribute("HsamplingFactor", "1");
            luma.setAttribute("VsamplingFactor", "1");
            addMetadata(picture, tree.getLastChild());
            markers.setFromTree(TREE_FORMAT, tree);
            writer.setOutput(stream);
            writer.write(null, new IIOImage(image, null, markers), param);
        } finally {
            writer.dispose();
        }
    }

    private static void addMetadata(Picture picture, Node sequence) {
        Node tables = sequence.getFirstChild();
        Metadata metadata = picture.metadata();
        for (Kind kind : new Kind[] {Kind.EXIF, Kind.XMP}) {
            metadata.get(kind)
                    .filter(block -> fits(metadata, kind))
                    .ifPresent(block -> sequence.insertBefore(segment(JpegFile.APP1, prefix(kind), block), tables));
        }
        byte[] profile = Profiles.of(picture).orElse(new byte[0]);
        int partBytes = MAX_SEGMENT_BYTES - JpegFile.ICC_PREFIX.length() - 2;
        int parts = (profile.length + partBytes - 1) / partBytes;
        for (int i = 0; i < parts; i++) {
            byte[] part = Arrays.copyOfRange(profile, i * partBytes, Math.min(profile.length, (i + 1) * partBytes));
            String prefix = JpegFile.ICC_PREFIX + (char) (i + 1) + (char) parts;
            sequence.insertBefore(segment(JpegFile.APP2, prefix, part), tables);
        }
    }

    private static String prefix(Kind kind) {
        return kind == Kind.EXIF ? Exif.PREFIX : JpegFile.XMP_PREFIX;
    }

    private static Node segment(int marker, String prefix, byte[] block) {
        byte[] data = Arrays.copyOf(prefix.getBytes(ISO_8859_1), prefix.length() + block.length);
        System.arraycopy(block, 0, data, prefix.length(), block.length);
        IIOMetadataNode node = new IIOMetadataNode("unknown");
        node.setAttribute("MarkerTag", Integer.toString(marker));
        node.setUserObject(data);
        return node;
    }
}
