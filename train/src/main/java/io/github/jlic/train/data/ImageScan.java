package io.github.jlic.train.data;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.codec.quality.Flattening;
import io.github.jlic.datasets.Dataset;
import io.github.jlic.datasets.Entry;
import io.github.jlic.parallel.Cancellation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads chosen images of a data set, and keeps count of those that are of no use. */
final class ImageScan {
    /** Of a larger image only a window is kept, which bounds the memory of a pool. */
    static final int MAX_SIDE = 1280;

    /** A picture whose samples all lie this close to its first pixel's teaches nothing. */
    private static final int FLAT_RANGE = 2;

    private enum Flaw {
        UNREADABLE("unreadable"),
        SMALL("too small"),
        FLAT("flat");

        private final String label;

        Flaw(String label) {
            this.label = label;
        }
    }

    private final Path source;
    private final int minSide;
    private final Map<String, Flaw> skipped = new ConcurrentHashMap<>();
    private volatile boolean cutWindows;

    ImageScan(Path source, int minSide) {
        this.source = source;
        this.minSide = minSide;
    }

    List<String> names() throws IOException {
        List<String> names = new ArrayList<>();
        try (Dataset dataset = Dataset.open(source)) {
            for (Entry entry = dataset.next(); entry != null; entry = dataset.next()) {
                names.add(entry.name());
            }
        }
        return names;
    }

    /** The usable pictures among the wanted ones, by name, as 8-bit RGB. {@code seed} places the windows. */
    Map<String, Picture> read(Predicate<String> wanted, long seed) throws IOException {
        Map<String, Picture> pictures = new LinkedHashMap<>();
        try (Dataset dataset = Dataset.open(source)) {
            for (Entry entry = dataset.next(); entry != null; entry = dataset.next()) {
                Cancellation.check();
                if (wanted.test(entry.name())) {
                    read(entry, Seeds.at(seed, entry.name().hashCode()), pictures);
                }
            }
        }
        return pictures;
    }

    /** Whether another pass could show other pixels of the same images. */
    boolean hasCutWindows() {
        return cutWindows;
    }

    /** Such as "2 unreadable, 1 flat", of the files seen so far; empty if all were usable. */
    String skipped() {
        return skipped.values().stream()
                .collect(Collectors.groupingBy(flaw -> flaw, () -> new EnumMap<>(Flaw.class), Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> count.getValue() + " " + count.getKey().label)
                .collect(Collectors.joining(", "));
    }

    private void read(Entry entry, SplittableRandom random, Map<String, Picture> pictures) {
        Picture whole;
        try {
            whole = Pictures.read(entry.read());
        } catch (IOException _) {
            skipped.put(entry.name(), Flaw.UNREADABLE);
            return;
        }
        int width = Math.min(whole.width(), MAX_SIDE);
        int height = Math.min(whole.height(), MAX_SIDE);
        if (Math.min(width, height) < minSide) {
            skipped.put(entry.name(), Flaw.SMALL);
            return;
        }
        Picture window = whole;
        if (width < whole.width() || height < whole.height()) {
            cutWindows = true;
            int x = random.nextInt(whole.width() - width + 1);
            window = whole.crop(x, random.nextInt(whole.height() - height + 1), width, height)
                    .copy();
        }
        Picture rgb = Flattening.toRgb8(window);
        if (isFlat(rgb)) {
            skipped.put(entry.name(), Flaw.FLAT);
        } else {
            pictures.put(entry.name(), rgb);
        }
    }

    private static boolean isFlat(Picture rgb) {
        int[] first = rgb.read(0, 0, 1, 1);
        for (int y = 0; y < rgb.height(); y++) {
            int[] row = rgb.read(0, y, rgb.width(), 1);
            for (int i = 0; i < row.length; i++) {
                if (Math.abs(row[i] - first[i % 3]) > FLAT_RANGE) {
                    return false;
                }
            }
        }
        return true;
    }
}
