package io.github.jlic.codec.image;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.WritableRaster;
import java.util.Arrays;

/** Gives meaning to rasters of unsigned samples as files store them. */
final class Rasters {
    private Rasters() {}

    /** Inverts the bits of a mask in all samples of a band. */
    static void flip(WritableRaster raster, int band, int mask) {
        int[] row = new int[raster.getWidth()];
        for (int y = 0; y < raster.getHeight(); y++) {
            raster.getSamples(0, y, row.length, 1, band, row);
            Arrays.setAll(row, x -> row[x] ^ mask);
            raster.setSamples(0, y, row.length, 1, band, row);
        }
    }

    /** A band beyond those of the colour space is alpha. */
    static BufferedImage image(WritableRaster raster, ColorSpace space, int depth, boolean premultiplied) {
        int[] depths = new int[raster.getNumBands()];
        Arrays.fill(depths, depth);
        boolean alpha = depths.length > space.getNumComponents();
        int transparency = alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE;
        ColorModel model =
                new ComponentColorModel(space, depths, alpha, premultiplied, transparency, raster.getTransferType());
        return new BufferedImage(model, raster, premultiplied, null);
    }
}
