package io.github.jlic.bench.run;

import static io.github.jlic.bench.result.Names.count;

import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.result.Result;
import io.github.jlic.bench.result.Sweep;
import io.github.jlic.codec.quality.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;

/**
 * The means of a run. All codecs are averaged over the same images: one that lacks a value for any codec is left out
 * for all, and a note says so.
 */
public final class Summary {
    private static final int NAMES_IN_A_NOTE = 3;

    private final Run run;
    private final List<Codec> codecs;
    private final List<Run.Image> images;
    private final Map<Metric, Set<String>> leftOut = new EnumMap<>(Metric.class);

    public Summary(Run run) {
        this.run = run;
        codecs = run.codecs().stream()
                .filter(codec -> run.images().stream().anyMatch(image -> has(image, codec)))
                .toList();
        images = run.images().stream()
                .filter(image -> codecs.stream().allMatch(codec -> has(image, codec)))
                .toList();
        for (Metric metric : Metric.values()) {
            leftOut.put(metric, withoutValue(metric));
        }
    }

    /** How many images the means are over. */
    public int images() {
        return images.size();
    }

    /** A result for each codec that worked; none if no image went through all of those. */
    public List<Result> results() {
        return images.isEmpty() ? List.of() : codecs.stream().map(this::result).toList();
    }

    /** What a reader of the means must know, a sentence each. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        long others = run.skipped().stream().filter(file -> !file.damaged()).count();
        if (others > 0) {
            notes.add("Skipped " + count(others, "file") + " that jlic does not read as images: "
                    + some(run.skipped().stream()
                            .filter(file -> !file.damaged())
                            .map(Run.Skipped::name)
                            .toList()) + ".");
        }
        run.skipped().stream()
                .filter(Run.Skipped::damaged)
                .forEach(file -> notes.add("Skipped " + file.name() + ": " + file.reason() + "."));
        for (Codec codec : run.codecs()) {
            List<Run.Failure> failures = run.failures().stream()
                    .filter(failure -> failure.codec().equals(codec.id()))
                    .toList();
            if (!failures.isEmpty()) {
                notes.add("%s failed on %s, so %s: %s"
                        .formatted(
                                codec.name(),
                                some(failures.stream().map(Run.Failure::image).toList()),
                                codecs.contains(codec) ? "that is left out for all codecs" : "it has no result",
                                failures.getFirst().reason()));
            }
        }
        codecs.forEach(codec -> codec.note().ifPresent(notes::add));
        leftOut.forEach((metric, names) -> {
            if (!names.isEmpty() && (metric != Metric.BUTTERAUGLI || names.size() < images.size())) {
                notes.add("The mean curves of %s leave out %s %s: %s."
                        .formatted(
                                metric.label(), count(names.size(), "image"), why(metric), some(List.copyOf(names))));
            }
        });
        return notes;
    }

    private static String why(Metric metric) {
        return switch (metric) {
            case PSNR_RGB, PSNR_Y -> "that a lossy setting gave back without error";
            case SSIM_RGB -> "with a side under 11 pixels";
            case MS_SSIM_RGB -> "with a side under 161 pixels";
            case SSIMULACRA2 -> "with a side under 8 pixels";
            case BUTTERAUGLI -> "with a side under 8 pixels, or measured without its program";
        };
    }

    /** An infinite value counts as lacking, unless its setting is lossless on every image. */
    private Set<String> withoutValue(Metric metric) {
        Set<String> names = new TreeSet<>();
        for (Codec codec : codecs) {
            for (int setting = 0; setting < codec.settings().size(); setting++) {
                Set<String> infinite = new HashSet<>();
                for (Run.Image image : images) {
                    double value = value(metric, sweep(image, codec).get(setting));
                    if (!Double.isFinite(value)) {
                        (Double.isNaN(value) ? names : infinite).add(image.name());
                    }
                }
                if (infinite.size() < images.size()) {
                    names.addAll(infinite);
                }
            }
        }
        return names;
    }

    private Result result(Codec codec) {
        NavigableMap<String, Sweep> sweeps = new TreeMap<>();
        for (Run.Image image : images) {
            List<Measurement> sweep = sweep(image, codec);
            Map<String, double[]> columns = new HashMap<>();
            columns.put(Sweep.BPP, column(sweep, Measurement::bpp));
            columns.put(Sweep.ENCODING_TIME, column(sweep, Measurement::encodingTime));
            columns.put(Sweep.DECODING_TIME, column(sweep, Measurement::decodingTime));
            leftOut.forEach((metric, names) -> {
                double[] values = column(sweep, measured -> value(metric, measured));
                if (Arrays.stream(values).noneMatch(Double::isNaN)) {
                    columns.put(names.contains(image.name()) ? Sweep.leftOutKey(metric) : metric.key(), values);
                }
            });
            sweeps.put(image.name(), new Sweep(columns));
        }
        String version = codec.version().isEmpty() ? "" : "; " + codec.version();
        Map<String, String> meta = new TreeMap<>(codec.facts());
        meta.put(Result.TUNE, Codec.key(codec.tune()));
        return new Result(
                codec.id(),
                codec.name(),
                codec.name() + " on " + count(images.size(), "image") + ", tune " + Codec.key(codec.tune()) + version,
                meta,
                codec.settings(),
                Sweep.mean(sweeps.values()),
                sweeps);
    }

    private static double[] column(List<Measurement> sweep, ToDoubleFunction<Measurement> value) {
        return sweep.stream().mapToDouble(value).toArray();
    }

    private static double value(Metric metric, Measurement measured) {
        return measured.value(metric).orElse(Double.NaN);
    }

    private static boolean has(Run.Image image, Codec codec) {
        return image.sweeps().containsKey(codec.id());
    }

    private static List<Measurement> sweep(Run.Image image, Codec codec) {
        return Objects.requireNonNull(image.sweeps().get(codec.id()));
    }

    private static String some(List<String> names) {
        String first = String.join(", ", names.subList(0, Math.min(names.size(), NAMES_IN_A_NOTE)));
        return names.size() <= NAMES_IN_A_NOTE ? first : first + " and " + (names.size() - NAMES_IN_A_NOTE) + " more";
    }
}
