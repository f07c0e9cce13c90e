package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Metadata.Kind;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * An upright picture: grey or RGB, with or without straight alpha, 8 or 16 bits deep, and its metadata.
 *
 * <p>Samples are read and written by rectangle, row after row, in the order grey or red, green, blue, then alpha, from 0
 * to {@link PictureLayout#maxSample()}. Threads may read at will and write to disjoint rectangles. Crops, copies with
 * other metadata and {@link BufferedImage}s share the samples instead of copying them.
 */
public final class Picture {
    private final PictureLayout layout;
    private final Metadata metadata;
    private final List<String> notes;
    private final Samples samples;
    private final Addressing addressing;

    /**
     * Where samples lie in the array. The steps may be negative or exchanged, so turning a picture copies nothing.
     *
     * @param reversed whether a pixel runs from its last channel to its first, as in the JDK's BGR and ABGR images
     */
    record Addressing(int origin, int xStep, int yStep, boolean reversed) {}

    Picture(PictureLayout layout, Metadata metadata, Samples samples, Addressing addressing) {
        this(layout, metadata, List.of(), samples, addressing);
    }

    private Picture(
            PictureLayout layout, Metadata metadata, List<String> notes, Samples samples, Addressing addressing) {
        this.notes = notes;
        this.layout = layout;
        this.metadata = metadata;
        this.samples = samples;
        this.addressing = addressing;
    }

    /** A picture whose samples are all zero, without metadata. See {@link PictureLayout#requireFits()}. */
    public static Picture blank(PictureLayout layout) {
        if (layout.pixels() > PictureLayout.MAX_PIXELS) {
            throw new IllegalArgumentException("too many pixels: " + layout);
        }
        int channels = layout.channels();
        int count = (int) layout.pixels() * channels;
        boolean bytes = layout.depth() == 8;
        return new Picture(
                layout,
                Metadata.NONE,
                bytes ? new Samples.Bytes(new byte[count]) : new Samples.Shorts(new short[count]),
                new Addressing(0, channels, channels * layout.width(), bytes && !layout.grey()));
    }

    /**
     * The picture that an image of any type shows. Grey keeps its levels, an RGB or grey colour space other than the
     * default becomes an ICC profile, and other colour spaces are converted to sRGB. The samples are shared if they are
     * already in a fitting form.
     */
    public static Picture of(BufferedImage image) {
        return FromImage.convert(image);
    }

    /**
     * An image in sRGB, which is what drawing and ImageIO's writers take any image for. It shares the samples unless
     * they had to be converted. Pictures of 8 bits get a standard type, except grey with alpha.
     */
    public BufferedImage toImage() {
        return ToImage.untagged(toSrgb());
    }

    /**
     * An image of the unconverted samples, whose colour model has the picture's colour space. It draws right, but
     * slowly, and ImageIO's PNG writer drops the space.
     */
    public BufferedImage toImageInOwnSpace() {
        return ToImage.tagged(this);
    }

    /** The same look in sRGB, as far as that reaches, with no colour space in the metadata. */
    public Picture toSrgb() {
        Picture converted = Profiles.foreignSpace(this)
                .map(space -> FromImage.toSrgb(ToImage.convert(this, space), layout.depth())
                        .withLayout(layout))
                .orElse(this);
        return converted
                .withMetadata(
                        metadata.without(Kind.ICC).without(Kind.PNG_COLOUR).without(Kind.HDR))
                .withNotes(notes);
    }

    /** The size and the samples of each pixel. */
    public PictureLayout layout() {
        return layout;
    }

    /** The width in pixels. */
    public int width() {
        return layout.width();
    }

    /** The height in pixels. */
    public int height() {
        return layout.height();
    }

    /** The colour description, EXIF, XMP and the like. */
    public Metadata metadata() {
        return metadata;
    }

    /** The same samples with other metadata. */
    public Picture withMetadata(Metadata metadata) {
        return new Picture(layout, metadata, notes, samples, addressing);
    }

    /** What its file held that could not be kept, a line each, fit to show to a user. */
    public List<String> notes() {
        return notes;
    }

    Picture withNotes(List<String> notes) {
        return new Picture(layout, metadata, List.copyOf(notes), samples, addressing);
    }

    /** A view of a rectangle. If that is not the whole, its metadata is {@link Metadata#forRegion}. */
    public Picture crop(int x, int y, int width, int height) {
        checkRectangle(x, y, width, height);
        Addressing moved = new Addressing(pixel(x, y), addressing.xStep, addressing.yStep, addressing.reversed);
        PictureLayout part = layout.withSize(width, height);
        return new Picture(part, part.equals(layout) ? metadata : metadata.forRegion(x, y), notes, samples, moved);
    }

    /** A picture with samples of its own. */
    public Picture copy() {
        return copyInto(blank(layout));
    }

    /** With red first, since the JDK takes any 8-bit image with blue first for sRGB. */
    Picture inRgbOrder() {
        Picture target = blank(layout);
        Addressing forward = new Addressing(0, target.addressing.xStep, target.addressing.yStep, false);
        return copyInto(new Picture(layout, metadata, target.samples, forward));
    }

    private Picture copyInto(Picture copy) {
        int[] row = new int[width() * layout.channels()];
        for (int y = 0; y < height(); y++) {
            read(0, y, width(), 1, row);
            copy.write(0, y, width(), 1, row);
        }
        return copy.withMetadata(metadata).withNotes(notes);
    }

    /** The interleaved samples of a rectangle. */
    public int[] read(int x, int y, int width, int height) {
        checkRectangle(x, y, width, height);
        int[] target = new int[width * height * layout.channels()];
        read(x, y, width, height, target);
        return target;
    }

    /** Puts the interleaved samples of a rectangle at the start of {@code target}. */
    public void read(int x, int y, int width, int height, int[] target) {
        checkRectangle(x, y, width, height);
        int channels = layout.channels();
        for (int row = 0; row < height; row++) {
            for (int c = 0; c < channels; c++) {
                samples.get(
                        index(c, x, y + row), addressing.xStep, target, row * width * channels + c, channels, width);
            }
        }
    }

    /** Sets a rectangle from interleaved samples, which must be within range. */
    public void write(int x, int y, int width, int height, int[] source) {
        checkRectangle(x, y, width, height);
        int channels = layout.channels();
        for (int row = 0; row < height; row++) {
            for (int c = 0; c < channels; c++) {
                samples.set(
                        index(c, x, y + row), addressing.xStep, source, row * width * channels + c, channels, width);
            }
        }
    }

    /** Puts one channel of a rectangle at the start of {@code target}. */
    public void readChannel(int channel, int x, int y, int width, int height, int[] target) {
        checkRectangle(x, y, width, height);
        Objects.checkIndex(channel, layout.channels());
        for (int row = 0; row < height; row++) {
            samples.get(index(channel, x, y + row), addressing.xStep, target, row * width, 1, width);
        }
    }

    /** Sets one channel of a rectangle from samples, which must be within range. */
    public void writeChannel(int channel, int x, int y, int width, int height, int[] source) {
        checkRectangle(x, y, width, height);
        Objects.checkIndex(channel, layout.channels());
        for (int row = 0; row < height; row++) {
            samples.set(index(channel, x, y + row), addressing.xStep, source, row * width, 1, width);
        }
    }

    /** The colour of a rectangle as a network takes it: interleaved RGB from 0 to 255 at any depth, grey repeated. */
    public float[] readRgb(int x, int y, int width, int height) {
        checkRectangle(x, y, width, height);
        float[] rgb = new float[width * height * 3];
        float divisor = layout.maxSample() / 255f;
        int[] line = new int[width];
        for (int row = 0; row < height; row++) {
            for (int c = 0; c < 3; c++) {
                readChannel(layout.grey() ? 0 : c, x, y + row, width, 1, line);
                int start = row * width * 3 + c;
                for (int i = 0; i < width; i++) {
                    rgb[start + 3 * i] = line[i] / divisor;
                }
            }
        }
        return rgb;
    }

    /** Whether no pixel is at all transparent. */
    public boolean isOpaque() {
        int[] line = new int[layout.alpha() ? width() : 0];
        for (int y = 0; layout.alpha() && y < height(); y++) {
            readChannel(layout.colourChannels(), 0, y, width(), 1, line);
            for (int alpha : line) {
                if (alpha != layout.maxSample()) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Without the alpha channel, if that is opaque throughout. */
    Picture withoutIdleAlpha() {
        if (!layout.alpha() || !isOpaque()) {
            return this;
        }
        int origin = addressing.origin + (addressing.reversed ? 1 : 0);
        return new Picture(
                new PictureLayout(width(), height(), layout.grey(), false, layout.depth()),
                metadata,
                samples,
                new Addressing(origin, addressing.xStep, addressing.yStep, addressing.reversed));
    }

    /** With other channels or another depth. New alpha is opaque, and new grey is the green. */
    Picture withLayout(PictureLayout wanted) {
        if (wanted.equals(layout)) {
            return this;
        }
        Picture result = blank(wanted);
        int[] line = new int[width()];
        for (int y = 0; y < height(); y++) {
            for (int c = 0; c < wanted.channels(); c++) {
                if (c < wanted.colourChannels()) {
                    readChannel(layout.grey() ? 0 : wanted.grey() ? 1 : c, 0, y, width(), 1, line);
                } else if (layout.alpha()) {
                    readChannel(layout.colourChannels(), 0, y, width(), 1, line);
                } else {
                    Arrays.fill(line, layout.maxSample());
                }
                for (int x = 0; wanted.depth() != layout.depth() && x < line.length; x++) {
                    line[x] = wanted.depth() == 8 ? (line[x] + 128) / 257 : line[x] * 257;
                }
                result.writeChannel(c, 0, y, width(), 1, line);
            }
        }
        return result.withMetadata(metadata);
    }

    /** The view that shows this picture upright, if it was stored in the given EXIF orientation. */
    Picture upright(int orientation) {
        boolean fromRight = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
        boolean fromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
        boolean transposed = orientation >= 5 && orientation <= 8;
        int origin = pixel(fromRight ? width() - 1 : 0, fromBottom ? height() - 1 : 0);
        int across = fromRight ? -addressing.xStep : addressing.xStep;
        int down = fromBottom ? -addressing.yStep : addressing.yStep;
        return new Picture(
                transposed ? layout.withSize(/* width= */ height(), /* height= */ width()) : layout,
                metadata,
                samples,
                new Addressing(origin, transposed ? down : across, transposed ? across : down, addressing.reversed));
    }

    Samples samples() {
        return samples;
    }

    Addressing addressing() {
        return addressing;
    }

    private int pixel(int x, int y) {
        return addressing.origin + x * addressing.xStep + y * addressing.yStep;
    }

    private int index(int channel, int x, int y) {
        return pixel(x, y) + (addressing.reversed ? layout.channels() - 1 - channel : channel);
    }

    private void checkRectangle(int x, int y, int width, int height) {
        Objects.checkFromIndexSize(x, width, width());
        Objects.checkFromIndexSize(y, height, height());
    }

    @Override
    public String toString() {
        return "Picture[" + layout + ", " + metadata + "]";
    }
}
