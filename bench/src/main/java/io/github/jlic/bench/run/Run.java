package io.github.jlic.bench.run;

import io.github.jlic.bench.codecs.Codec;
import java.util.List;
import java.util.Map;

/** All that a {@link Benchmark} found. */
public record Run(
        List<Codec> codecs,
        List<Image> images,
        List<Skipped> skipped,
        List<Failure> failures,
        List<Showcase> showcases) {

    /** By codec id, a measurement for each setting. A codec that failed on the image is absent. */
    public record Image(String name, Map<String, List<Measurement>> sweeps) {}

    /** A file that was not measured: an image that cannot be used if {@code damaged}, or else something else. */
    public record Skipped(String name, String reason, boolean damaged) {}

    /** The first thing that went wrong for the codec with this id on an image. */
    public record Failure(String codec, String image, String reason) {}
}
