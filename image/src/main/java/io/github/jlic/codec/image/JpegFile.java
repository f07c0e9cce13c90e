package io.github.jlic.codec.image;

import com.twelvemonkeys.imageio.metadata.Entry;
import io.github.jlic.codec.image.Metadata.Kind;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.imageio.IIOException;
import javax.imageio.stream.ImageInputStream;

/** A JPEG file, or the views of a stereo or multi-angle MPO file. */
final class JpegFile implements ImageFile {
    static final int APP1 = 0xE1;
    static final int APP2 = 0xE2;
    static final String ICC_PREFIX = "ICC_PROFILE\0";
    static final String XMP_PREFIX = "http://ns.adobe.com/xap/1.0/\0";

    private static final String XMP_EXTENSION_PREFIX = "http://ns.adobe.com/xmp/extension/\0";
    private static final int XMP_EXTENSION_DIGEST_AND_SIZE = 36;
    private static final String MPO_PREFIX = "MPF\0";
    private static final int MPO_ENTRIES = 0xB002;
    private static final int MPO_MULTI_FRAME = 2;
    private static final int START_OF_SCAN = 0xDA;
    private static final int FIRST_ARITHMETIC_FRAME = 0xC9;
    private static final byte UNUSED_MARKER = (byte) 0xEF;

    /** With Huffman codes each 8x8 block takes at least a bit. */
    private static final long MAX_PIXELS_PER_BYTE = 64 * 8;

    private final Source source;
    private final Map<Integer, byte[]> profileParts = new TreeMap<>();
    private final Map<Integer, byte[]> xmpParts = new TreeMap<>();
    private final Map<Long, Byte> hiddenProfile = new HashMap<>();
    private final Map<Long, Byte> hiddenExif = new HashMap<>();
    private final List<Long> otherViews = new ArrayList<>();
    private Metadata metadata = Metadata.NONE;
    private int frameMarker;
    private ByteBuffer frameHeader = ByteBuffer.allocate(6);

    JpegFile(Source source) throws IOException {
        this.source = source;
        ImageInputStream in = source.stream();
        in.seek(2);
        for (int marker = nextMarker(in); marker != START_OF_SCAN; marker = nextMarker(in)) {
            int length = in.readUnsignedShort() - 2;
            long start = in.getStreamPosition();
            source.require(start, length);
            if (marker == APP1 || marker == APP2) {
                readApplicationSegment(start, length);
            } else if (marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {
                frameMarker = marker;
                frameHeader = source.buffer(start, 6);
            }
            in.skipBytes(length);
        }
    }

    /** Like other decoders, passes over padding between segments. */
    private static int nextMarker(ImageInputStream in) throws IOException {
        int previous = 0;
        int next = in.readUnsignedByte();
        while (previous != 0xFF || next == 0xFF || next == 0) {
            previous = next;
            next = in.readUnsignedByte();
        }
        return next;
    }

    private void readApplicationSegment(long start, int length) throws IOException {
        String name = source.text(start, Math.min(length, 40));
        long marker = start - 3;
        if (name.startsWith("Exif\0")) {
            hiddenExif.put(marker, UNUSED_MARKER);
            if (!metadata.kinds().contains(Kind.EXIF)) {
                metadata = metadata.with(Kind.EXIF, Exif.withoutPrefix(source.bytes(start, length)));
            }
        } else if (name.startsWith(XMP_PREFIX)) {
            metadata = metadata.with(Kind.XMP, after(XMP_PREFIX.length(), start, length));
        } else if (name.startsWith(XMP_EXTENSION_PREFIX)) {
            int skip = XMP_EXTENSION_PREFIX.length() + XMP_EXTENSION_DIGEST_AND_SIZE;
            xmpParts.put(source.buffer(start + skip, 4).getInt(), after(skip + 4, start, length));
        } else if (name.startsWith(ICC_PREFIX) && length > ICC_PREFIX.length() + 2) {
            hiddenProfile.put(marker, UNUSED_MARKER);
            profileParts.put((int) name.charAt(ICC_PREFIX.length()), after(ICC_PREFIX.length() + 2, start, length));
        } else if (name.startsWith(MPO_PREFIX)) {
            findViews(start + MPO_PREFIX.length(), after(MPO_PREFIX.length(), start, length));
        }
    }

    private byte[] after(int skip, long start, int length) throws IOException {
        return source.bytes(start + skip, length - skip);
    }

    /** Previews, depth maps and gain maps are listed here too, and are not frames. Editors leave stale lists behind. */
    private void findViews(long base, byte[] index) throws IOException {
        Entry list = TiffTags.parse(index).getEntryById(MPO_ENTRIES);
        if (list != null && list.getValue() instanceof byte[] bytes) {
            ByteBuffer entries =
                    ByteBuffer.wrap(bytes).order(index[0] == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
            for (int at = 16; at + 16 <= bytes.length; at += 16) {
                long start = base + Integer.toUnsignedLong(entries.getInt(at + 8));
                if ((entries.getInt(at) >> 16 & 0xFF) == MPO_MULTI_FRAME
                        && source.text(start, 2).equals("\u00FF\u00D8")) {
                    otherViews.add(start);
                }
            }
        }
    }

    @Override
    public int frames() {
        return 1 + otherViews.size();
    }

    @Override
    public long pixels(int frame) {
        return (long) frameHeader.getChar(1) * frameHeader.getChar(3);
    }

    @Override
    public Picture read(int frame) throws IOException {
        if (frame > 0) {
            return new JpegFile(source.from(otherViews.get(frame - 1))).read(0);
        }
        Metadata all = metadata.with(Kind.ICC, join(profileParts))
                .with(Kind.XMP, Xmp.merge(metadata.get(Kind.XMP).orElse(new byte[0]), join(xmpParts)));
        return FromImage.convert(decode(), all);
    }

    private BufferedImage decode() throws IOException {
        // Shown a profile, the decoder holds the picture twice. Only CMYK needs it here.
        Map<Long, Byte> hidden = new HashMap<>(hiddenExif);
        if (frameHeader.get(5) != 4) {
            hidden.putAll(hiddenProfile);
        }
        boolean arithmetic = frameMarker >= FIRST_ARITHMETIC_FRAME;
        if (frameHeader.get(0) == 12 && (frameMarker & 3) != 3) {
            throw ImageKind.unsupported("a 12-bit JPEG image");
        }
        try (Decoder decoder = new Decoder(ImageKind.JPEG, source.patched(hidden))) {
            return decoder.read(0, arithmetic ? Decoder.ANY_DENSITY : MAX_PIXELS_PER_BYTE);
        } catch (IIOException e) {
            if (arithmetic) {
                // Whether these can be read depends on the libjpeg that the JDK was built with.
                throw ImageKind.unsupported("an arithmetic-coded JPEG image");
            }
            throw e;
        }
    }

    private static byte[] join(Map<Integer, byte[]> parts) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        parts.values().forEach(whole::writeBytes);
        return whole.toByteArray();
    }
}
