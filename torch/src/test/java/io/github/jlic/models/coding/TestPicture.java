package io.github.jlic.models.coding;

import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** Interleaved RGB floats that can be read and written by region. */
final class TestPicture implements RgbSource, RgbSink {
    final int width;
    final int height;
    final float[] rgb;

    TestPicture(int width, int height) {
        this.width = width;
        this.height = height;
        rgb = new float[3 * width * height];
    }

    /** The sample photograph, mirrored to fill any size. */
    static TestPicture photo(int width, int height) throws IOException {
        Raster photo = ImageIO.read(Path.of(System.getProperty("jlic.root"), "samples/coffee.png")
                        .toFile())
                .getRaster();
        TestPicture picture = new TestPicture(width, height);
        for (int i = 0; i < picture.rgb.length; i++) {
            int x = mirrored(i / 3 % width + 150, photo.getWidth());
            picture.rgb[i] = photo.getSample(x, mirrored(i / 3 / width + 150, photo.getHeight()), i % 3);
        }
        return picture;
    }

    private static int mirrored(int index, int length) {
        return Math.min(index % (2 * length), 2 * length - 1 - index % (2 * length));
    }

    Region whole() {
        return new Region(0, 0, width, height);
    }

    @Override
    public float[] read(Region region) {
        int row = 3 * region.width();
        float[] part = new float[row * region.height()];
        for (int y = 0; y < region.height(); y++) {
            System.arraycopy(rgb, 3 * ((region.y() + y) * width + region.x()), part, y * row, row);
        }
        return part;
    }

    @Override
    public void write(Region region, float[] part) {
        int row = 3 * region.width();
        for (int y = 0; y < region.height(); y++) {
            System.arraycopy(part, y * row, rgb, 3 * ((region.y() + y) * width + region.x()), row);
        }
    }

    double psnr(TestPicture other) {
        return 20 * Math.log10(255 / rms(other));
    }

    double rms(TestPicture other) {
        double sum = 0;
        for (int i = 0; i < rgb.length; i++) {
            sum += Math.pow(rgb[i] - other.rgb[i], 2);
        }
        return Math.sqrt(sum / rgb.length);
    }
}
