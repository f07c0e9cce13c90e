package io.github.jlic.codec.image;

import static io.github.jlic.codec.image.Vp8Plane.DOWN_LEFT;
import static io.github.jlic.codec.image.Vp8Plane.DOWN_RIGHT;
import static io.github.jlic.codec.image.Vp8Plane.HORIZONTAL;
import static io.github.jlic.codec.image.Vp8Plane.HORIZONTAL_DOWN;
import static io.github.jlic.codec.image.Vp8Plane.HORIZONTAL_UP;
import static io.github.jlic.codec.image.Vp8Plane.MEAN;
import static io.github.jlic.codec.image.Vp8Plane.TRUE_MOTION;
import static io.github.jlic.codec.image.Vp8Plane.VERTICAL;
import static io.github.jlic.codec.image.Vp8Plane.VERTICAL_LEFT;
import static io.github.jlic.codec.image.Vp8Plane.VERTICAL_RIGHT;

import io.github.jlic.codec.image.Vp8Header.Segment;
import io.github.jlic.codec.image.Vp8LoopFilter.Strength;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Decodes lossy WebP, which is a VP8 key frame (RFC 6386), to the very pixels that libwebp gives. TwelveMonkeys deblocks
 * wrongly and hands out only RGB, from which that cannot be undone.
 */
final class Vp8Decoder {
    private static final int TAG_BYTES = 10;
    private static final int START_CODE = 0x2A019D;

    private record Deblocking(Strength strength, boolean inner) {}

    private final int columns;
    private final int rows;
    private final Vp8Bits modes;
    private final Vp8Header header;
    private final Vp8Coefficients coefficients;
    private final Vp8Plane luma;
    private final List<Vp8Plane> chroma;
    private final int[] modesAbove;
    private final int[] modesLeft = new int[4];

    private Vp8Decoder(PictureLayout layout, Vp8Bits modes) {
        this.modes = modes;
        columns = Math.ceilDiv(layout.width(), 16);
        rows = Math.ceilDiv(layout.height(), 16);
        header = new Vp8Header(modes);
        coefficients = new Vp8Coefficients(header.tokenProbabilities, columns);
        luma = new Vp8Plane(columns, rows, 16);
        chroma = List.of(new Vp8Plane(columns, rows, 8), new Vp8Plane(columns, rows, 8));
        modesAbove = new int[4 * columns];
    }

    /** The colour of a frame. Alpha, if it is asked for, is left at zero. */
    static Picture decode(byte[] frame, boolean alpha) throws IOException {
        if (frame.length < TAG_BYTES) {
            throw new EOFException();
        }
        int tag = threeBytes(frame, 0);
        ByteBuffer in = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
        int width = in.getChar(6) & 0x3FFF;
        int height = in.getChar(8) & 0x3FFF;
        if ((tag & 1) != 0 || threeBytes(frame, 3) != START_CODE || width == 0 || height == 0) {
            throw ImageKind.WEBP.damaged("it does not start with a key frame");
        }
        // The planes take a byte and a half.
        PictureLayout.requireFits(width, height, alpha ? 6 : 5);
        PictureLayout layout = new PictureLayout(width, height, false, alpha, 8);
        int modeBytes = tag >> 5;
        Vp8Decoder decoder = new Vp8Decoder(layout, new Vp8Bits(frame, TAG_BYTES, modeBytes));
        decoder.decodePlanes(partitions(frame, TAG_BYTES + modeBytes, decoder.header.partitions));
        return decoder.toRgb(layout);
    }

    private static int threeBytes(byte[] data, int at) {
        return (data[at] & 0xFF) | (data[at + 1] & 0xFF) << 8 | (data[at + 2] & 0xFF) << 16;
    }

    private static List<Vp8Bits> partitions(byte[] frame, int sizes, int count) throws EOFException {
        List<Vp8Bits> partitions = new ArrayList<>();
        int start = sizes + 3 * (count - 1);
        for (int i = 0; i < count; i++) {
            int rest = frame.length - start;
            int length = i == count - 1 || rest < 0 ? rest : threeBytes(frame, sizes + 3 * i);
            partitions.add(new Vp8Bits(frame, start, length));
            start += length;
        }
        return partitions;
    }

    private void decodePlanes(List<Vp8Bits> partitions) throws EOFException {
        List<Deblocking> deblocking = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            Vp8Bits tokens = partitions.get(row % partitions.size());
            Arrays.fill(modesLeft, MEAN);
            for (int column = 0; column < columns; column++) {
                deblocking.add(decodeMacroblock(column, row, tokens));
            }
            modes.requireWhole();
            tokens.requireWhole();
        }
        // Last, because prediction is from samples that are not yet smoothed.
        for (int i = 0; i < deblocking.size(); i++) {
            Deblocking how = deblocking.get(i);
            Vp8LoopFilter.filter(luma, i % columns, i / columns, how.strength, how.inner);
            for (int c = 0; c < 2 && !how.strength.simple(); c++) {
                Vp8LoopFilter.filter(chroma.get(c), i % columns, i / columns, how.strength, how.inner);
            }
        }
    }

    private Deblocking decodeMacroblock(int column, int row, Vp8Bits tokens) {
        Segment segment = header.readSegment(modes);
        boolean skipped = header.readSkip(modes);
        boolean split = !modes.bit(145);
        int coded = coefficients.read(tokens, column, segment, split, skipped);
        int wholeMode = split ? MEAN : readLumaMode();
        if (!split) {
            luma.predictMacroblock(16 * column, 16 * row, wholeMode);
        }
        for (int i = 0; i < 16; i++) {
            int x = 4 * column + i % 4;
            int y = 4 * row + i / 4;
            int mode = split ? readBlockMode(modesAbove[x], modesLeft[i / 4]) : wholeMode;
            modesAbove[x] = modesLeft[i / 4] = mode;
            if (split) {
                luma.predictBlock(4 * x, 4 * y, mode);
            }
            if ((coded >> i & 1) != 0) {
                luma.addResidual(4 * x, 4 * y, coefficients.block(i));
            }
        }
        int chromaMode =
                !modes.bit(142) ? MEAN : !modes.bit(114) ? VERTICAL : modes.bit(183) ? TRUE_MOTION : HORIZONTAL;
        chroma.forEach(plane -> plane.predictMacroblock(8 * column, 8 * row, chromaMode));
        for (int i = 0; i < 8; i++) {
            if ((coded >> (16 + i) & 1) != 0) {
                chroma.get(i / 4)
                        .addResidual(8 * column + i % 2 * 4, 8 * row + i / 2 % 2 * 4, coefficients.block(16 + i));
            }
        }
        return new Deblocking(split ? segment.splitFilter() : segment.wholeFilter(), split || coded != 0);
    }

    private int readLumaMode() {
        if (modes.bit(156)) {
            return modes.bit(128) ? TRUE_MOTION : HORIZONTAL;
        }
        return modes.bit(163) ? VERTICAL : MEAN;
    }

    private int readBlockMode(int above, int left) {
        int at = (10 * above + left) * 9;
        if (!branch(at)) {
            return MEAN;
        } else if (!branch(at + 1)) {
            return TRUE_MOTION;
        } else if (!branch(at + 2)) {
            return VERTICAL;
        } else if (!branch(at + 3)) {
            return !branch(at + 4) ? HORIZONTAL : !branch(at + 5) ? DOWN_RIGHT : VERTICAL_RIGHT;
        } else if (!branch(at + 6)) {
            return DOWN_LEFT;
        }
        return !branch(at + 7) ? VERTICAL_LEFT : !branch(at + 8) ? HORIZONTAL_DOWN : HORIZONTAL_UP;
    }

    private boolean branch(int index) {
        return modes.bit(Vp8Tables.MODES[index]);
    }

    /** BT.601 in libwebp's fixed point. */
    private Picture toRgb(PictureLayout layout) {
        Picture picture = Picture.blank(layout);
        int[] line = new int[layout.width() * layout.channels()];
        for (int y = 0; y < layout.height(); y++) {
            int farY = farther(y, layout.height());
            for (int x = 0; x < layout.width(); x++) {
                int farX = farther(x, layout.width());
                int blue = interpolate(chroma.getFirst(), x / 2, y / 2, farX, farY);
                int red = interpolate(chroma.getLast(), x / 2, y / 2, farX, farY);
                int light = (luma.get(x, y) * 19_077) >> 8;
                int at = x * layout.channels();
                line[at] = toSample(light + ((red * 26_149) >> 8) - 14_234);
                line[at + 1] = toSample(light - ((blue * 6_419) >> 8) - ((red * 13_320) >> 8) + 8_708);
                line[at + 2] = toSample(light + ((blue * 33_050) >> 8) - 17_685);
            }
            picture.write(0, y, layout.width(), 1, line);
        }
        return picture;
    }

    /** The second nearest chroma sample to a pixel, along one axis. */
    private static int farther(int pixel, int size) {
        return Math.clamp(pixel / 2 + (pixel % 2 == 0 ? -1 : 1), 0, (size - 1) / 2);
    }

    private static int interpolate(Vp8Plane plane, int x, int y, int farX, int farY) {
        int near = plane.get(x, y);
        int blend = (near + 3 * (plane.get(farX, y) + plane.get(x, farY)) + plane.get(farX, farY) + 8) >> 3;
        return (near + blend) >> 1;
    }

    private static int toSample(int fixed) {
        return Math.clamp(fixed >> 6, 0, 255);
    }
}
