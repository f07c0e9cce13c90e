package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import io.github.jlic.codec.image.Resolution.Unit;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Writes opaque 8-bit pictures as JPEG, at a quality that adds little to the loss they already have. */
final class JpegWriter {
    static final int MAX_SIDE = 65_500;

    private static final float QUALITY = 0.95f;
    private static final int MAX_SEGMENT_BYTES = 65_533;
    private static final String TREE_FORMAT = "javax_imageio_jpeg_image_1.0";

    private JpegWriter() {}

    /** Whether the EXIF or XMP block fits its single segment. */
    static boolean fits(Metadata metadata, Kind kind) {
        return metadata.block(kind).length + prefix(kind).length() <= MAX_SEGMENT_BYTES;
    }

    /** JFIF counts whole pixels per inch or per centimetre. */
    static Optional<Resolution> resolution(Metadata metadata) {
        return Resolution.of(metadata)
                .map(given -> given.unit() == Unit.CENTIMETRE && given.isWhole() ? given : given.per(Unit.INCH))
                .flatMap(given -> given.rounded(0xFFFF));
    }

    static void write(Picture picture, OutputStream out) throws IOException {
        // Without its profile the samples are written as they are.
        BufferedImage image = ToImage.untagged(picture);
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
            if (tree.getElementsByTagName("app0JFIF").item(0) instanceof Element jfif) {
                resolution(picture.metadata()).ifPresent(resolution -> {
                    jfif.setAttribute("resUnits", Integer.toString(resolution.unit().number));
                    jfif.setAttribute("Xdensity", Integer.toString((int) resolution.x()));
                    jfif.setAttribute("Ydensity", Integer.toString((int) resolution.y()));
                });
            }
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
                    .ifPresent(block -> sequence.insertBefore(segment(JpegMetadata.APP1, prefix(kind), block), tables));
        }
        List<byte[]> profile = split(Profiles.of(picture).orElse(new byte[0]), JpegMetadata.ICC_PREFIX.length() + 2);
        for (int i = 0; i < profile.size(); i++) {
            String prefix = JpegMetadata.ICC_PREFIX + (char) (i + 1) + (char) profile.size();
            sequence.insertBefore(segment(JpegMetadata.APP2, prefix, profile.get(i)), tables);
        }
        byte[] resources =
                metadata.get(Kind.IPTC).map(Iptc::asPhotoshopResource).orElse(new byte[0]);
        for (byte[] part : split(resources, JpegMetadata.PHOTOSHOP_PREFIX.length())) {
            sequence.insertBefore(segment(JpegMetadata.APP13, JpegMetadata.PHOTOSHOP_PREFIX, part), tables);
        }
        for (byte[] comment : Entries.unpack(metadata.block(Kind.COMMENTS))) {
            split(comment, 0).forEach(part -> sequence.insertBefore(segment(JpegStream.COMMENT, "", part), tables));
        }
    }

    private static List<byte[]> split(byte[] block, int prefixBytes) {
        int size = MAX_SEGMENT_BYTES - prefixBytes;
        return IntStream.range(0, Math.ceilDiv(block.length, size))
                .mapToObj(i -> Arrays.copyOfRange(block, i * size, Math.min(block.length, (i + 1) * size)))
                .toList();
    }

    private static String prefix(Kind kind) {
        return kind == Kind.EXIF ? Exif.PREFIX : JpegMetadata.XMP_PREFIX;
    }

    private static Node segment(int marker, String prefix, byte[] block) {
        IIOMetadataNode node = new IIOMetadataNode("unknown");
        node.setAttribute("MarkerTag", Integer.toString(marker));
        node.setUserObject(Bytes.join(Bytes.of(prefix), block));
        return node;
    }
}
