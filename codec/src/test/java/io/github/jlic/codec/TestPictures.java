package io.github.jlic.codec;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.image.Pictures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Random;

/** Pictures to code, and measures of what comes back. */
public final class TestPictures {
    /** The samples of a picture. */
    @FunctionalInterface
    public interface Painter {
        int sample(int x, int y, int channel);
    }

    public static final Picture PHOTO = read(Path.of(System.getProperty("jlic.root"), "samples", "coffee.png"));

    private TestPictures() {}

    public static Picture read(Path file) {
        try {
            return Pictures.read(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Keeps the low bits of what the painter gives. */
    public static Picture paint(PictureLayout layout, Painter painter) {
        Picture picture = Picture.blank(layout);
        int[] row = new int[layout.width() * layout.channels()];
        for (int y = 0; y < layout.height(); y++) {
            for (int i = 0; i < row.length; i++) {
                row[i] = painter.sample(i / layout.channels(), y, i % layout.channels()) & layout.maxSample();
            }
            picture.write(0, y, layout.width(), 1, row);
        }
        return picture;
    }

    /** The sample photograph from its middle on, mirrored to any size, with a disc for alpha and noise in low bits. */
    public static Picture photo(PictureLayout layout) {
        int[] source = samples(PHOTO);
        Random random = new Random(1);
        return paint(layout, (x, y, channel) -> {
            int at = 3 * (mirror(y + 120, PHOTO.height()) * PHOTO.width() + mirror(x + 200, PHOTO.width()));
            int level = channel == layout.colourChannels()
                    ? Math.clamp(600 - (x - 30L) * (x - 30) - (y - 20L) * (y - 20), 1, 255)
                    : source[at + channel];
            return layout.depth() == 8 ? level : 256 * level + random.nextInt(256);
        });
    }

    public static Picture photo(int width, int height) {
        return photo(PictureLayout.rgb(width, height));
    }

    public static Picture noise(PictureLayout layout) {
        Random random = new Random(2);
        return paint(layout, (x, y, channel) -> random.nextInt());
    }

    /** Lines of made-up letters in a few colours. */
    public static Picture text(PictureLayout layout) {
        long[] glyphs = new Random(3).longs(26).toArray();
        int[] letters = new Random(4).ints(997, 0, glyphs.length).toArray();
        return paint(layout, (x, y, channel) -> {
            long glyph = glyphs[letters[(y / 12 * 131 + x / 7) % letters.length]];
            boolean ink = x % 7 < 6 && y % 12 < 9 && (glyph >> (y % 12 * 6 + x % 7) & 1) == 1;
            return ink && channel != y / 12 % 4 ? 0 : -1;
        });
    }

    /** Smooth-edged rings in three inks on white, with a ramp for alpha. */
    public static Picture rings(PictureLayout layout) {
        return paint(layout, (x, y, channel) -> {
            double radius = Math.hypot(x - 40.3, y - 30.8) / 19;
            double cover = Math.max(0, Math.min(1, 2.5 - 19 * Math.abs(radius % 1 - 0.5)));
            int ink = (int) radius % 3 == channel ? 200 : 20;
            double level = channel == layout.colourChannels() ? 255 - y / 8 : 255 + cover * (ink - 255);
            return (int) Math.round(level * layout.maxSample() / 255);
        });
    }

    /** A photograph with one-pixel red and blue stripes, which no model keeps, over a square. */
    public static Picture stripedPhoto(PictureLayout layout, int start, int side) {
        int[] photo = samples(photo(layout));
        return paint(layout, (x, y, channel) -> {
            boolean inside = Math.min(x, y) >= start && Math.max(x, y) < start + side;
            int stripe = channel == 2 * (x % 2) ? -1 : 0;
            return inside && channel < 3 ? stripe : photo[(y * layout.width() + x) * layout.channels() + channel];
        });
    }

    public static int[] samples(Picture picture) {
        return picture.read(0, 0, picture.width(), picture.height());
    }

    public static int[] alpha(Picture picture) {
        int[] alpha = new int[picture.width() * picture.height()];
        picture.readChannel(picture.layout().colourChannels(), 0, 0, picture.width(), picture.height(), alpha);
        return alpha;
    }

    public static int largestDifference(Picture a, Picture b) {
        int[] first = samples(a);
        int[] second = samples(b);
        int largest = a.layout().equals(b.layout()) ? 0 : Integer.MAX_VALUE;
        for (int i = 0; i < Math.min(first.length, second.length); i++) {
            largest = Math.max(largest, Math.abs(first[i] - second[i]));
        }
        return largest;
    }

    public static double psnr(Picture a, Picture b) {
        return 20 * Math.log10(255 / worstWindow(a, b, Integer.MAX_VALUE, 0));
    }

    /** The largest RMS error of colour in 8-bit levels over all windows, if each error were {@code slack} larger. */
    public static double worstWindow(Picture a, Picture b, int side, int slack) {
        PictureLayout layout = a.layout();
        int[] first = samples(a);
        int[] second = samples(b);
        double[][] sums = new double[layout.height() + 1][layout.width() + 1];
        int width = Math.min(side, layout.width());
        int height = Math.min(side, layout.height());
        double worst = 0;
        for (int y = 1; y <= layout.height(); y++) {
            for (int x = 1; x <= layout.width(); x++) {
                sums[y][x] = sums[y - 1][x] + sums[y][x - 1] - sums[y - 1][x - 1];
                for (int channel = 0; channel < layout.colourChannels(); channel++) {
                    int at = ((y - 1) * layout.width() + x - 1) * layout.channels() + channel;
                    double error = Math.abs(first[at] - second[at]) * 255.0 / layout.maxSample() + slack;
                    sums[y][x] += error * error;
                }
                if (x >= width && y >= height) {
                    double sum = sums[y][x] - sums[y - height][x] - sums[y][x - width] + sums[y - height][x - width];
                    worst = Math.max(worst, sum);
                }
            }
        }
        return Math.sqrt(worst / width / height / layout.colourChannels());
    }

    private static int mirror(int position, int length) {
        int folded = position % (2 * length);
        return folded < length ? folded : 2 * length - 1 - folded;
    }
}
