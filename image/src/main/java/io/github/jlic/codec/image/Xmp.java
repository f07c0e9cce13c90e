package io.github.jlic.codec.image;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Attr;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Edits to an XMP packet. One that needs none keeps its bytes. */
final class Xmp {
    private static final String END = "</rdf:RDF>";
    private static final String GOOGLE_CAMERA = "http://ns.google.com/photos/1.0/camera/";

    /** The namespaces that describe what follows the picture in a JPEG file. */
    private static final List<String> OF_ATTACHMENTS = List.of(
            "http://ns.adobe.com/hdr-gain-map/",
            "http://ns.apple.com/HDRGainMap/",
            "http://ns.google.com/photos/1.0/container/",
            "http://ns.google.com/photos/dd/1.0/");

    /** Those of thumbnails, second images, depth maps, faces and the place in a panorama. */
    private static final List<String> OF_THE_WHOLE = List.of(
            "http://ns.adobe.com/xap/1.0/g/img/",
            "http://ns.google.com/photos/1.0/image/",
            "http://ns.google.com/photos/1.0/depthmap/",
            "http://ns.google.com/photos/1.0/panorama/",
            "http://www.metadataworkinggroup.com/schemas/regions/",
            "http://ns.microsoft.com/photo/1.2/");

    private static final Set<String> PROPERTIES_OF_THE_WHOLE =
            Set.of("Thumbnails", "PageInfo", "ImageRegion", "MakerNote", "PixelXDimension", "PixelYDimension");

    /** Base 64 of more than a digest, which could be an image under any name. */
    private static final Pattern BINARY = Pattern.compile("(?:data:[^,]{0,80},)?(?:[\\w+/=-]{60,}+\\s*+)++");

    private static final int MIN_BINARY_LENGTH = 200;

    private static final Pattern AXIS =
            Pattern.compile("(?<=tiff:|exif:FocalPlane)[XY](?=Resolution)|(?<=exif:Pixel)[XY](?=Dimension)");

    private Xmp() {}

    /** For the picture once it is turned. */
    static byte[] upright(byte[] packet, boolean transposed) {
        String text = Bytes.text(packet).replaceAll("(tiff:Orientation(?:\\s*=\\s*[\"']|>\\s*))[2-8]", "$11");
        return Bytes.of(
                transposed ? AXIS.matcher(text).replaceAll(axis -> axis.group().equals("X") ? "Y" : "X") : text);
    }

    /** Joins the two packets that JPEG makes of one that is too large for a segment. */
    static byte[] merge(byte[] main, byte[] extension) {
        String packet = Bytes.text(main);
        String more = Bytes.text(extension);
        int at = packet.lastIndexOf(END);
        int from = more.indexOf("<rdf:Description");
        int to = more.lastIndexOf(END);
        if (at < 0 || from < 0 || to < from) {
            return main;
        }
        return Bytes.of(packet.substring(0, at) + more.substring(from, to) + packet.substring(at));
    }

    /** Without word of a video, gain map, depth map or second packet that came with the picture. */
    static byte[] withoutAttachments(byte[] packet) {
        String text = Bytes.text(packet);
        boolean suspect = text.contains(GOOGLE_CAMERA)
                || text.contains("HasExtendedXMP")
                || OF_ATTACHMENTS.stream().anyMatch(text::contains);
        return suspect ? without(packet, Xmp::announcesAttachment) : packet;
    }

    static byte[] forRegion(byte[] packet) {
        return without(
                packet,
                node -> isIn(OF_THE_WHOLE, node)
                        || PROPERTIES_OF_THE_WHOLE.contains(node.getLocalName())
                        || isBinary(node));
    }

    private static boolean announcesAttachment(Node node) {
        String name = node.getLocalName();
        return isIn(OF_ATTACHMENTS, node)
                || name.equals("HasExtendedXMP")
                || (isIn(List.of(GOOGLE_CAMERA), node)
                        && (name.startsWith("MicroVideo") || name.startsWith("MotionPhoto")));
    }

    /** A declaration counts as part of its namespace, since some programs look for no more than that. */
    private static boolean isIn(List<String> namespaces, Node node) {
        String namespace = Objects.toString(node.getNamespaceURI(), "");
        String meant = namespace.equals(XMLConstants.XMLNS_ATTRIBUTE_NS_URI) ? node.getNodeValue() : namespace;
        return namespaces.stream().anyMatch(meant::startsWith);
    }

    private static boolean isBinary(Node node) {
        if (node instanceof Element element && element.getElementsByTagName("*").item(0) != null) {
            return false;
        }
        var run = BINARY.matcher(node.getTextContent().strip());
        return run.lookingAt()
                && run.end() >= MIN_BINARY_LENGTH
                && run.group().chars().distinct().count() > 16;
    }

    /** Removes elements and attributes. Nothing is left of a packet that is not XML, as nobody can vouch for it. */
    private static byte[] without(byte[] packet, Predicate<Node> unwanted) {
        try {
            Document document = parse(packet);
            if (!prune(document.getDocumentElement(), unwanted)) {
                return packet;
            }
            Transformer writer = TransformerFactory.newDefaultInstance().newTransformer();
            writer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
            ByteArrayOutputStream pruned = new ByteArrayOutputStream();
            writer.transform(new DOMSource(document), new StreamResult(pruned));
            return pruned.toByteArray();
        } catch (IOException | SAXException | TransformerException _) {
            return new byte[0];
        }
    }

    private static Document parse(byte[] packet) throws IOException, SAXException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", "100");
            factory.setAttribute("jdk.xml.elementAttributeLimit", "10000");
            // Base 64 has a character reference for each line.
            factory.setAttribute("jdk.xml.maxGeneralEntitySizeLimit", "0");
            factory.setAttribute("jdk.xml.totalEntitySizeLimit", "0");
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            // Writers pad with zeros.
            int end = Bytes.text(packet).lastIndexOf('>') + 1;
            return builder.parse(new ByteArrayInputStream(packet, 0, end));
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean prune(Element element, Predicate<Node> unwanted) {
        boolean changed = false;
        NamedNodeMap attributes = element.getAttributes();
        for (int i = attributes.getLength() - 1; i >= 0; i--) {
            if (attributes.item(i) instanceof Attr attribute && unwanted.test(attribute)) {
                element.removeAttributeNode(attribute);
                changed = true;
            }
        }
        for (Node child = element.getFirstChild(); child != null; ) {
            Node next = child.getNextSibling();
            if (child instanceof Element inner && unwanted.test(inner)) {
                element.removeChild(inner);
                changed = true;
            } else if (child instanceof Element inner) {
                changed |= prune(inner, unwanted);
            }
            child = next;
        }
        return changed;
    }
}
