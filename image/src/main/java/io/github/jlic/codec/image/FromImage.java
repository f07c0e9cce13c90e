package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Picture.Addressing;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorConvertOp;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.ComponentSampleModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferUShort;
import java.awt.image.DirectColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Brings every kind of {@link BufferedImage} into the canonical form of a picture. */
final class FromImage {
    private static final int PIXELS_PER_BAND = 1 << 16;

    private FromImage() {}

    static Picture convert(BufferedImage image) {
        return convert(image, Profiles.describe(image.getColorModel().getColorSpace()));
    }

    /** For an image whose file has the last word on its profile. */
    static Picture convert(BufferedImage image, Metadata metadata) {
        ColorModel model = image.getColorModel();
        Raster raster = image.getRaster();
        if (model instanceof IndexColorModel palette) {
            return fromPalette(raster, palette, !Profiles.isFor(Profiles.RGB, metadata.block(Metadata.Kind.ICC)))
                    .withMetadata(metadata);
        }
        int type = model.getColorSpace().getType();
        boolean grey = type == ColorSpace.TYPE_GRAY;
        int depth = depth(model) > 8 ? 16 : 8;
        if (!grey && type != ColorSpace.TYPE_RGB) {
            return toSrgb(image, depth).withMetadata(metadata);
        }
        PictureLayout layout = new PictureLayout(image.getWidth(), image.getHeight(), grey, model.hasAlpha(), depth);
        Picture shared = share(raster, model, layout);
        return (shared != null ? shared : copy(raster, model, layout)).withMetadata(metadata);
    }

    /** The bits of the widest component. */
    static int depth(ColorModel model) {
        return Arrays.stream(model.getComponentSize()).max().orElseThrow();
    }

    /** Colour and alpha. Further bands do not show. */
    private static int channels(ColorModel model) {
        return model.getNumColorComponents() + (model.hasAlpha() ? 1 : 0);
    }

    private static @Nullable Picture share(Raster raster, ColorModel model, PictureLayout layout) {
        DataBuffer buffer = raster.getDataBuffer();
        int channels = layout.channels();
        if (!(model instanceof ComponentColorModel)
                || !(raster.getSampleModel() instanceof ComponentSampleModel order)
                || model.isAlphaPremultiplied()
                || buffer.getNumBanks() != 1
                || raster.getNumBands() != channels
                || DataBuffer.getDataTypeSize(buffer.getDataType()) != layout.depth()
                || Arrays.stream(model.getComponentSize()).anyMatch(bits -> bits != layout.depth())) {
            return null;
        }
        int[] offsets = order.getBandOffsets();
        boolean reversed = offsets[0] != 0;
        if (IntStream.range(0, channels).anyMatch(c -> offsets[c] != (reversed ? channels - 1 - c : c))) {
            return null;
        }
        int origin = buffer.getOffset()
                - raster.getSampleModelTranslateX() * order.getPixelStride()
                - raster.getSampleModelTranslateY() * order.getScanlineStride();
        Addressing addressing = new Addressing(origin, order.getPixelStride(), order.getScanlineStride(), reversed);
        return switch (buffer) {
            case DataBufferByte bytes ->
                new Picture(layout, Metadata.NONE, new Samples.Bytes(bytes.getData()), addressing);
            case DataBufferUShort shorts ->
                new Picture(layout, Metadata.NONE, new Samples.Shorts(shorts.getData()), addressing);
            default -> null;
        };
    }

    private static Picture copy(Raster raster, ColorModel model, PictureLayout layout) {
        Picture picture = Picture.blank(layout);
        int[] row = new int[layout.width() * layout.channels()];
        for (int y = 0; y < layout.height(); y++) {
            readRows(raster, model, y, 1, layout.maxSample(), row);
            picture.write(0, y, layout.width(), 1, row);
        }
        return picture;
    }

    /** Reads interleaved samples on a scale from 0 to {@code max}, with straight alpha. */
    private static void readRows(Raster raster, ColorModel model, int top, int rows, int max, int[] target) {
        int channels = channels(model);
        int width = raster.getWidth();
        int count = width * rows * channels;
        boolean unsigned = model instanceof DirectColorModel
                || (model instanceof ComponentColorModel && model.getTransferType() <= DataBuffer.TYPE_USHORT);
        if (!unsigned) {
            readThroughModel(raster, model, top, rows, max, target);
            return;
        }
        (raster.getNumBands() == channels ? raster : firstBands(raster, channels))
                .getPixels(0, top, width, rows, target);
        for (int c = 0; c < channels; c++) {
            long full = (1L << model.getComponentSize(c)) - 1;
            for (int i = c; full != max && i < count; i += channels) {
                target[i] = rescale(target[i], full, max);
            }
        }
        for (int i = 0; model.isAlphaPremultiplied() && i < count; i += channels) {
            int alpha = target[i + channels - 1];
            for (int c = 0; alpha != 0 && c < channels - 1; c++) {
                target[i + c] = rescale(target[i + c], alpha, max);
            }
        }
    }

    private static Raster firstBands(Raster raster, int count) {
        return raster.createChild(
                0,
                0,
                raster.getWidth(),
                raster.getHeight(),
                0,
                0,
                IntStream.range(0, count).toArray());
    }

    /** The slow way, for floats, signed samples and colour models of other libraries. */
    private static void readThroughModel(Raster raster, ColorModel model, int top, int rows, int max, int[] target) {
        ColorSpace space = model.getColorSpace();
        float[] components = new float[model.getNumComponents()];
        Object pixel = null;
        int next = 0;
        for (int y = top; y < top + rows; y++) {
            for (int x = 0; x < raster.getWidth(); x++) {
                pixel = raster.getDataElements(x, y, pixel);
                if (model instanceof ComponentColorModel || !space.isCS_sRGB()) {
                    model.getNormalizedComponents(pixel, components, 0);
                } else {
                    int argb = model.getRGB(pixel);
                    for (int c = 0; c < channels(model); c++) {
                        components[c] = (argb >> (c == 3 ? 24 : 16 - 8 * c) & 0xFF) / 255f;
                    }
                }
                for (int c = 0; c < channels(model); c++) {
                    float low = c < space.getNumComponents() ? space.getMinValue(c) : 0;
                    float high = c < space.getNumComponents() ? space.getMaxValue(c) : 1;
                    target[next++] = toSample((components[c] - low) / (high - low), max);
                }
            }
        }
    }

    /** Converts from CMYK or any other colour space, a band at a time. */
    static Picture toSrgb(BufferedImage image, int depth) {
        Raster raster = image.getRaster();
        ColorModel model = image.getColorModel();
        ColorSpace space = model.getColorSpace();
        PictureLayout layout = new PictureLayout(image.getWidth(), image.getHeight(), false, model.hasAlpha(), depth);
        Picture picture = Picture.blank(layout);
        int width = layout.width();
        int inks = space.getNumComponents();
        int channels = channels(model);
        int bandHeight = Math.clamp(PIXELS_PER_BAND / width, 1, layout.height());
        int type = layout.depth() == 8 ? DataBuffer.TYPE_BYTE : DataBuffer.TYPE_USHORT;
        WritableRaster source = Raster.createInterleavedRaster(type, width, bandHeight, channels, null);
        Raster colour = firstBands(source, inks);
        WritableRaster rgb = Raster.createInterleavedRaster(type, width, bandHeight, 3, null);
        ColorConvertOp toSrgb = new ColorConvertOp(space, Profiles.standard(false), null);
        int[] band = new int[width * bandHeight * channels];
        for (int y = 0; y < layout.height(); y += bandHeight) {
            int rows = Math.min(bandHeight, layout.height() - y);
            readRows(raster, model, y, rows, layout.maxSample(), band);
            source.setPixels(0, 0, width, rows, band);
            if (space instanceof ICC_ColorSpace) {
                toSrgb.filter(colour, rgb);
            } else {
                convertByFormula(space, colour, rgb, layout.maxSample());
            }
            for (int c = 0; c < layout.channels(); c++) {
                (c < 3 ? rgb : source).getSamples(0, 0, width, rows, c < 3 ? c : inks, band);
                picture.writeChannel(c, 0, y, width, rows, band);
            }
        }
        return picture;
    }

    private static void convertByFormula(ColorSpace space, Raster source, WritableRaster target, int max) {
        float[] colour = new float[space.getNumComponents()];
        for (int y = 0; y < source.getHeight(); y++) {
            for (int x = 0; x < source.getWidth(); x++) {
                source.getPixel(x, y, colour);
                for (int c = 0; c < colour.length; c++) {
                    colour[c] = space.getMinValue(c) + colour[c] / max * (space.getMaxValue(c) - space.getMinValue(c));
                }
                float[] rgb = space.toRGB(colour);
                for (int c = 0; c < 3; c++) {
                    target.setSample(x, y, c, toSample(rgb[c], max));
                }
            }
        }
    }

    /** Only the entries in use decide whether the picture has colour and alpha. */
    private static Picture fromPalette(Raster raster, IndexColorModel palette, boolean mayBeGrey) {
        int width = raster.getWidth();
        int[] indices = new int[width];
        int[] argb = new int
                [Math.max(palette.getMapSize(), 1 << raster.getSampleModel().getSampleSize(0))];
        palette.getRGBs(argb);
        boolean grey = mayBeGrey;
        boolean alpha = false;
        for (int y = 0; y < raster.getHeight(); y++) {
            for (int index : raster.getSamples(0, y, width, 1, 0, indices)) {
                int entry = argb[index];
                grey &= (entry & 0xFFFF) == (entry >> 8 & 0xFFFF);
                alpha |= entry >>> 24 != 0xFF;
            }
        }
        PictureLayout layout = new PictureLayout(width, raster.getHeight(), grey, alpha && palette.hasAlpha(), 8);
        Picture picture = Picture.blank(layout);
        int[] line = new int[width];
        for (int y = 0; y < layout.height(); y++) {
            raster.getSamples(0, y, width, 1, 0, indices);
            for (int c = 0; c < layout.channels(); c++) {
                int shift = c == layout.colourChannels() ? 24 : 16 - 8 * c;
                for (int x = 0; x < width; x++) {
                    line[x] = argb[indices[x]] >> shift & 0xFF;
                }
                picture.writeChannel(c, 0, y, width, 1, line);
            }
        }
        return picture;
    }

    static int rescale(int sample, long full, int max) {
        return (int) Math.min(max, (Integer.toUnsignedLong(sample) * max + full / 2) / full);
    }

    private static int toSample(float fraction, int max) {
        return Math.round(Math.clamp(fraction, 0, 1) * max);
    }
}
