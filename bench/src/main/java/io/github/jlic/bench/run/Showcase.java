package io.github.jlic.bench.run;

import java.nio.file.Path;
import java.util.List;

/** Crops of one image, from codecs at about the same file sizes. The paths are of PNG files. */
public record Showcase(String image, Path original, List<Shot> shots) {
    /** The crop of the codec with this id, at the setting that comes closest to {@code targetBpp}. */
    public record Shot(double targetBpp, String codec, String setting, Measurement measurement, Path crop) {}
}
