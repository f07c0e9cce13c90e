package io.github.jlic.codec.image;

import io.github.jlic.codec.image.Picture.Addressing;
import java.awt.Transparency;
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

    static BufferedImage convert(Picture picture) {
        PictureLayout layout = picture.layout();
        int channels = layout.channels();
        Addressing addressing = picture.addressing();
        // Rasters cannot run backwards, and much code that takes one assumes that it has no gaps.
        if (addressing.origin() != 0
                || addressing.xStep() != channels
                || addressing.yStep() != channels * layout.width()) {
            return convert(picture.copy());
        }
        int size = (int) layout.pixels() * channels;
        DataBuffer buffer = picture.samples() instanceof Samples.Bytes bytes
                ? new DataBufferByte(bytes.array(), size)
                : new DataBufferUShort(((Samples.Shorts) picture.samples()).array(), size);
        int[] offsets = new int[channels];
        Arrays.setAll(offsets, c -> addressing.reversed() ? channels - 1 - c : c);
        WritableRaster raster = Raster.createInterleavedRaster(
                buffer, layout.width(), layout.height(), addressing.yStep(), channels, offsets, null);
        ColorModel model = new ComponentColorModel(
                Profiles.colourSpace(picture),
                layout.alpha(),
                false,
                layout.alpha() ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
                buffer.getDataType());
        return new BufferedImage(model, raster, false, null);
    }
}
