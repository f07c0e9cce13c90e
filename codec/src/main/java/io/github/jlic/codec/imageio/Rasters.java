package io.github.jlic.codec.imageio;

import java.awt.Rectangle;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import javax.imageio.IIOParam;

/** The subsampling that reading and writing share. */
final class Rasters {
    private Rasters() {}

    /** Fills {@code area} with every so many pixels of {@code source}, which has as many bands. */
    static void subsample(Raster source, IIOParam param, WritableRaster target, Rectangle area) {
        int bands = source.getNumBands();
        int step = param.getSourceXSubsampling();
        // Doubles hold the samples of every type exactly.
        double[] row = new double[source.getWidth() * bands];
        for (int y = 0; y < area.height; y++) {
            source.getPixels(0, y * param.getSourceYSubsampling(), source.getWidth(), 1, row);
            for (int x = 1; step > 1 && x < area.width; x++) {
                System.arraycopy(row, x * step * bands, row, x * bands, bands);
            }
            target.setPixels(area.x, area.y + y, area.width, 1, row);
        }
    }
}
