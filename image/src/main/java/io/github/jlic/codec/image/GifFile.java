package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Canvas.Disposal;
import io.github.jlic.codec.image.Canvas.Frame;
import io.github.jlic.codec.image.Metadata.Kind;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.stream.ImageInputStream;

/**
 * A GIF file. The JDK gets one bare frame at a time: it counts a cut-off animation as a shorter one, stops at stray bytes,
 * and misplaces the rows of interlaced frames under five high.
 */
final class GifFile implements ImageFile {
    /** A 12-bit code stands for at most 4096 pixels. */
    private static final long MAX_PIXELS_PER_BYTE = 4096;

    private static final int EXTENSION = 0x21;
    private static final int GRAPHIC_CONTROL = 0xF9;
    private static final int COMMENT = 0xFE;
    private static final int APPLICATION = 0xFF;
    private static final int IMAGE = 0x2C;
    private static final int TRAILER = 0x3B;
    private static final int IMAGE_FLAGS = 9;
    private static final int INTERLACED = 0x40;
    private static final int ASPECT_RATIO = 12;
    private static final String XMP = "\13XMP DataXMP";
    private static final String ICC = "\13ICCRGBG1012";

    /** XMP is stored raw, and followed by this many bytes that lead a reader of sub-blocks to its end. */
    private static final int XMP_RAMP_BYTES = 258;

    private record Extension(int label, Source blocks) {}

    private final Source screen;
    private final Source trailer;
    private final List<Frame> frames = new ArrayList<>();
    private final List<Extension> extensions = new ArrayList<>();
    private int width;
    private int height;

    GifFile(Source source) throws IOException {
        ImageInputStream in = source.stream();
        in.setByteOrder(ByteOrder.LITTLE_ENDIAN);
        in.seek(6);
        width = in.readUnsignedShort();
        height = in.readUnsignedShort();
        in.skipBytes(paletteBytes(in.readUnsignedByte()) + 2);
        screen = source.slice(0, in.getStreamPosition());
        byte[] control = new byte[4];
        for (int block = in.read(); block != TRAILER && block != -1; block = in.read()) {
            long start = in.getStreamPosition() - 1;
            if (block == IMAGE) {
                frames.add(frame(source, in, start, control));
                control = new byte[4];
            } else if (block == EXTENSION) {
                int label = in.readUnsignedByte();
                Source blocks = source.slice(start + 2, skipBlocks(in) - start - 2);
                if (label == GRAPHIC_CONTROL && blocks.length() > control.length) {
                    control = blocks.bytes(1, control.length);
                } else if (label == COMMENT || label == APPLICATION) {
                    extensions.add(new Extension(label, blocks));
                }
            }
            ImageKind.GIF.requireFew(frames.size() + extensions.size());
        }
        trailer = source.from(in.getStreamPosition());
    }

    private Frame frame(Source source, ImageInputStream in, long start, byte[] control) throws IOException {
        int x = in.readUnsignedShort();
        int y = in.readUnsignedShort();
        int frameWidth = in.readUnsignedShort();
        int frameHeight = in.readUnsignedShort();
        if (frames.isEmpty()) {
            // As in browsers, a screen too small for the first frame grows.
            width = Math.max(width, x + frameWidth);
            height = Math.max(height, y + frameHeight);
        }
        int flags = in.readUnsignedByte();
        in.skipBytes(paletteBytes(flags) + 1);
        Source image = source.slice(start, skipBlocks(in) - start).patched(IMAGE_FLAGS, flags & ~INTERLACED);
        byte[] transparency = {EXTENSION, (byte) GRAPHIC_CONTROL, 4, (byte) (control[0] & 1), 0, 0, control[3], 0};
        Disposal disposal = switch (control[0] >> 2 & 7) {
            case 2 -> Disposal.CLEAR;
            case 3, 4 -> Disposal.RESTORE;
            default -> Disposal.KEEP;
        };
        return new Frame(x, y, (long) frameWidth * frameHeight, true, disposal, () -> {
            Source bare = Source.join(List.of(screen, Source.of(transparency), image, Source.of(new byte[] {TRAILER})));
            try (Decoder decoder = new Decoder(ImageKind.GIF, Decoder.Maker.JDK, bare)) {
                Picture stored = Picture.of(decoder.read(MAX_PIXELS_PER_BYTE));
                return (flags & INTERLACED) == 0 ? stored : deinterlaced(stored);
            }
        });
    }

    private static Picture deinterlaced(Picture stored) {
        Picture picture = Picture.blank(stored.layout());
        int next = 0;
        for (int first : new int[] {0, 4, 2, 1}) {
            for (int y = first; y < stored.height(); y += first == 0 ? 8 : 2 * first) {
                picture.write(0, y, stored.width(), 1, stored.read(0, next++, stored.width(), 1));
            }
        }
        return picture;
    }

    private static long skipBlocks(ImageInputStream in) throws IOException {
        for (int size = in.readUnsignedByte(); size != 0; size = in.readUnsignedByte()) {
            in.skipBytes(size);
        }
        return in.getStreamPosition();
    }

    private static byte[] joinBlocks(byte[] blocks) {
        List<byte[]> parts = new ArrayList<>();
        for (int at = 0; at < blocks.length; at += 1 + (blocks[at] & 0xFF)) {
            parts.add(Arrays.copyOfRange(blocks, at + 1, at + 1 + (blocks[at] & 0xFF)));
        }
        return Bytes.join(parts);
    }

    private static int paletteBytes(int flags) {
        return (flags & 0x80) == 0 ? 0 : 6 << (flags & 7);
    }

    @Override
    public int frames() {
        return frames.size();
    }

    @Override
    public long pixels(int frame) {
        return Canvas.pixels(width, height, frames.subList(0, frame + 1));
    }

    @Override
    public Picture read(int frame, Findings findings) throws IOException {
        for (Extension extension : extensions) {
            Source blocks = extension.blocks;
            String name = blocks.text(0, XMP.length());
            if (extension.label == COMMENT) {
                findings.comment(joinBlocks(findings.load(blocks)));
            } else if (name.equals(ICC)) {
                findings.keep(Kind.ICC, joinBlocks(findings.load(blocks.from(ICC.length()))));
            } else if (name.equals(XMP) && blocks.length() > XMP.length() + XMP_RAMP_BYTES) {
                long length = blocks.length() - XMP.length() - XMP_RAMP_BYTES;
                findings.keep(Kind.XMP, findings.load(blocks.slice(XMP.length(), length)));
            } else if (name.startsWith("MGK8BIM", 1) || name.startsWith("MGKIPTC", 1)) {
                Iptc.read(joinBlocks(findings.load(blocks.from(name.length()))), findings);
            }
        }
        int aspect = screen.bytes(ASPECT_RATIO, 1)[0] & 0xFF;
        if (aspect != 0) {
            findings.keep(Kind.RESOLUTION, Resolution.block(Resolution.Unit.NONE, 64, aspect + 15));
        }
        Trailer.note(trailer, new byte[0], findings);
        Picture picture = Canvas.play(width, height, frames.subList(0, frame + 1));
        Metadata metadata = findings.metadata();
        if (Profiles.isFor(Profiles.RGB, metadata.block(Kind.ICC))) {
            // The profile holds for a palette of greys too.
            picture = picture.withLayout(
                    new PictureLayout(width, height, false, picture.layout().alpha(), 8));
        }
        return picture.withMetadata(metadata);
    }
}
