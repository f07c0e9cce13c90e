package io.github.jlic.batch.bench;

import io.github.jlic.batch.Errors;
import io.github.jlic.bench.codecs.Catalog;
import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.codecs.Models;
import io.github.jlic.codec.Tune;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which codecs run, as a picocli mixin. */
public final class CodecOptions {
    @Option(
            names = "--codecs",
            split = ",",
            paramLabel = "NAME",
            order = 10,
            description = "Of jlic, jpeg, png, cjpeg, webp, avif, jxl, jpeg2000, heif and those in --config"
                    + " (default: all that are installed).")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--model",
            arity = "1..*",
            paramLabel = "NAME|FILE",
            order = 11,
            description = "The models that jlic runs (default: the built-in one, which is called default).")
    private List<String> models = new ArrayList<>();

    @Option(
            names = "--tune",
            paramLabel = "psnr|look",
            order = 12,
            description = "What every codec's flags are chosen for (default: psnr).")
    private Tune tune = Tune.PSNR;

    @Option(names = "--effort", paramLabel = "N", order = 12, description = "The effort of jlic, as for encode.")
    private int effort = Models.DEFAULT.effort();

    @Option(
            names = "--settings",
            paramLabel = "NAME=A,B,...",
            order = 12,
            description = "Another sweep for a codec, such as jlic=20,50,80. May be repeated.")
    private Map<String, String> sweeps = new TreeMap<>();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            order = 13,
            description = "A TOML file that adds or changes codecs.")
    private @Nullable Path config;

    /** Says which codecs are missing, if all were wanted. */
    public List<Codec> choose() throws IOException {
        var catalog = new Catalog(Optional.ofNullable(config), tune);
        if (names.isEmpty()) {
            catalog.missing().forEach(Errors::print);
        }
        List<Codec> codecs = new ArrayList<>(
                catalog.choose(names.isEmpty() ? catalog.installed() : names, new Models(models, effort)));
        for (Map.Entry<String, String> sweep : sweeps.entrySet()) {
            resweep(codecs, sweep.getKey(), List.of(sweep.getValue().strip().split("\\s*,\\s*", -1)));
        }
        return codecs;
    }

    /** The name jlic stands for all models. Sweeps are sorted, so one for a single model comes later and wins. */
    private static void resweep(List<Codec> codecs, String id, List<String> settings) throws IOException {
        boolean found = false;
        for (int i = 0; i < codecs.size(); i++) {
            Codec codec = codecs.get(i);
            if (codec.id().equals(id) || (id.equals("jlic") && codec.id().startsWith(id))) {
                codecs.set(i, codec.withSettings(settings));
                found = true;
            }
        }
        if (!found) {
            List<String> ids = codecs.stream().map(Codec::id).toList();
            throw new IOException("--settings names " + id + ", but the codecs are " + String.join(", ", ids));
        }
    }
}
