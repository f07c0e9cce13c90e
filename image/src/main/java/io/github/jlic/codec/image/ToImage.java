package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Picture.Addressing;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferUShort;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.Arrays;

/** Shows a picture as a {@link BufferedImage}. */
final class ToImage {
    private ToImage() {}

    /** The samples as they are, called sRGB. The JDK draws its linear grey as ordinary grey only without alpha. */
    static BufferedImage untagged(Picture picture) {
        PictureLayout layout = picture.layout();
        return convert(
                picture, layout.grey() && layout.alpha() ? Profiles.untaggedGrey() : Profiles.standard(layout.grey()));
    }

    /** In the picture's own space. */
    static BufferedImage tagged(Picture picture) {
        return Profiles.foreignSpace(picture)
                .map(space -> convert(picture.inRgbOrder(), space))
                .orElseGet(() -> untagged(picture));
    }

    static BufferedImage convert(Picture picture, ColorSpace space) {
        PictureLayout layout = picture.layout();
        int channels = layout.channels();
        Addressing addressing = picture.addressing();
        // Rasters cannot run backwards, and much code that takes one assumes that it has no gaps.
        if (addressing.origin() != 0
                || addressing.xStep() != channels
                || addressing.yStep() != channels * layout.width()) {
            return convert(picture.copy(), space);
        }
        int size = (int) layout.pixels() * channels;
        DataBuffer buffer = switch (picture.samples()) {
            case Samples.Bytes(byte[] array) -> new DataBufferByte(array, size);
            case Samples.Shorts(short[] array) -> new DataBufferUShort(array, size);
        };
        int[] offsets = new int[channels];
        Arrays.setAll(offsets, c -> addressing.reversed() ? channels - 1 - c : c);
        WritableRaster raster = Raster.createInterleavedRaster(
                buffer, layout.width(), layout.height(), addressing.yStep(), channels, offsets, null);
        ColorModel model = new ComponentColorModel(
                space,
                layout.alpha(),
                false,
                layout.alpha() ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
                buffer.getDataType());
        return new BufferedImage(model, raster, false, null);
    }
}
