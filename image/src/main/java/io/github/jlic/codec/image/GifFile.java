package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Canvas.Disposal;
import io.github.jlic.codec.image.Canvas.Frame;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.stream.ImageInputStream;

/** A GIF file. Its blocks are walked here because the JDK counts a cut-off animation as a shorter one. */
final class GifFile implements ImageFile {
    /** A 12-bit code stands for at most 4096 pixels. */
    private static final long MAX_PIXELS_PER_BYTE = 4096;

    private static final int EXTENSION = 0x21;
    private static final int GRAPHIC_CONTROL = 0xF9;
    private static final int IMAGE = 0x2C;
    private static final int TRAILER = 0x3B;

    private record Placement(int x, int y, Disposal disposal) {}

    private final Source source;
    private final List<Placement> placements = new ArrayList<>();
    private int width;
    private int height;

    GifFile(Source source) throws IOException {
        this.source = source;
        ImageInputStream in = source.stream();
        in.setByteOrder(ByteOrder.LITTLE_ENDIAN);
        in.seek(6);
        width = in.readUnsignedShort();
        height = in.readUnsignedShort();
        in.skipBytes(paletteBytes(in.readUnsignedByte()) + 2);
        Disposal disposal = Disposal.KEEP;
        for (int block = in.read(); block != TRAILER && block != -1; block = in.read()) {
            if (block == IMAGE) {
                place(in, disposal);
                disposal = Disposal.KEEP;
            } else if (block != EXTENSION) {
                throw ImageKind.GIF.damaged("it has a block of unknown type " + block);
            } else if (in.readUnsignedByte() == GRAPHIC_CONTROL) {
                int method = source.bytes(in.getStreamPosition() + 1, 1)[0] >> 2 & 7;
                disposal = method == 2 ? Disposal.CLEAR : method == 3 ? Disposal.RESTORE : Disposal.KEEP;
            }
            for (int size = in.readUnsignedByte(); size != 0; size = in.readUnsignedByte()) {
                in.skipBytes(size);
            }
        }
    }

    private void place(ImageInputStream in, Disposal disposal) throws IOException {
        int x = in.readUnsignedShort();
        int y = in.readUnsignedShort();
        int right = x + in.readUnsignedShort();
        int bottom = y + in.readUnsignedShort();
        if (placements.isEmpty()) {
            // As in browsers, a screen too small for the first frame grows.
            width = Math.max(width, right);
            height = Math.max(height, bottom);
        }
        placements.add(new Placement(x, y, disposal));
        in.skipBytes(paletteBytes(in.readUnsignedByte()) + 1);
    }

    private static int paletteBytes(int flags) {
        return (flags & 0x80) == 0 ? 0 : 6 << (flags & 7);
    }

    @Override
    public int frames() {
        return placements.size();
    }

    @Override
    public long pixels(int frame) {
        return (long) width * height;
    }

    @Override
    public Picture read(int frame) throws IOException {
        try (Decoder decoder = new Decoder(ImageKind.GIF, source)) {
            List<Frame> frames = new ArrayList<>();
            for (Placement at : placements.subList(0, frame + 1)) {
                int index = frames.size();
                frames.add(new Frame(
                        at.x, at.y, true, at.disposal, () -> Picture.of(decoder.read(index, MAX_PIXELS_PER_BYTE))));
            }
            return Canvas.play(width, height, frames);
        }
    }
}
