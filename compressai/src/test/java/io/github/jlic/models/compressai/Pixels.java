package io.github.jlic.models.compressai;

import io.github.jlic.models.coding.Region;
import io.github.jlic.models.coding.RgbSink;
import io.github.jlic.models.coding.RgbSource;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Tensor;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** Interleaved RGB from 0 to 255, to encode from and decode into. */
public final class Pixels implements RgbSource, RgbSink {
    public final int width;
    public final int height;
    public final float[] values;

    public Pixels(int width, int height) {
        this.width = width;
        this.height = height;
        values = new float[3 * width * height];
    }

    public static Pixels read(Path file) throws IOException {
        BufferedImage image = ImageIO.read(file.toFile());
        Pixels pixels = new Pixels(image.getWidth(), image.getHeight());
        int[] packed = image.getRGB(0, 0, pixels.width, pixels.height, null, 0, pixels.width);
        for (int i = 0; i < pixels.values.length; i++) {
            pixels.values[i] = (packed[i / 3] >> (16 - 8 * (i % 3))) & 255;
        }
        return pixels;
    }

    public Pixels blank() {
        return new Pixels(width, height);
    }

    public Pixels crop(int newWidth, int newHeight) {
        Pixels part = new Pixels(newWidth, newHeight);
        part.write(part.all(), read(part.all()));
        return part;
    }

    public Region all() {
        return new Region(0, 0, width, height);
    }

    /** On a scale from 0 to 1. */
    public Tensor tensor() {
        return Tensor.ofInterleaved(values, new Extent(1, 3, height, width)).dividedBy(Tensor.scalar(255));
    }

    @Override
    public float[] read(Region region) {
        int run = 3 * region.width();
        float[] rgb = new float[run * region.height()];
        for (int y = 0; y < region.height(); y++) {
            System.arraycopy(values, 3 * ((region.y() + y) * width + region.x()), rgb, y * run, run);
        }
        return rgb;
    }

    @Override
    public void write(Region region, float[] rgb) {
        int run = 3 * region.width();
        for (int y = 0; y < region.height(); y++) {
            System.arraycopy(rgb, y * run, values, 3 * ((region.y() + y) * width + region.x()), run);
        }
    }
}
