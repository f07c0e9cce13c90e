package io.github.jlic.bench.run;

import io.github.jlic.bench.codecs.Butteraugli;
import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.datasets.Dataset;
import io.github.jlic.datasets.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a benchmark is to measure.
 *
 * @param images a {@link Dataset}
 * @param wanted tells by its name whether a file belongs to it
 * @param files how many do
 * @param butteraugli the program for that metric, if it is to be measured
 */
public record Plan(
        Path images, Predicate<String> wanted, long files, List<Codec> codecs, Optional<Butteraugli> butteraugli) {
    /** Counts the files. That also finds a damaged archive before hours are spent on its first half. */
    public static Plan of(Path images, Predicate<String> wanted, List<Codec> codecs, Optional<Butteraugli> butteraugli)
            throws IOException {
        long files = 0;
        try (Dataset dataset = Dataset.open(images)) {
            for (Entry entry = dataset.next(); entry != null; entry = dataset.next()) {
                files += wanted.test(entry.name()) ? 1 : 0;
            }
        }
        return new Plan(images, wanted, files, codecs, butteraugli);
    }

    /** The number of measurements, if every file is an image. */
    public long steps() {
        return files * stepsPerFile();
    }

    long stepsPerFile() {
        return codecs.stream().mapToLong(codec -> codec.settings().size()).sum();
    }
}
