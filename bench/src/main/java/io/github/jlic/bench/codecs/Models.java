package io.github.jlic.bench.codecs;

import io.github.jlic.bench.result.Names;
import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.Tune;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.models.ModelFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.io.FilenameUtils;

/**
 * Our codec under test. A variable-rate model is a curve. Fixed-rate models are a point each, which
 * {@link FixedRateCurves} joins.
 *
 * @param names built-in names or files; none stands for the built-in model
 */
public record Models(List<String> names, int effort) {
    /** The built-in model at the default effort. */
    public static final Models DEFAULT = new Models(List.of(), EncodeOptions.DEFAULT.effort());

    private static final List<String> QUALITIES = List.of("5", "23", "41", "59", "77", "95");

    /** Refuses an effort that is out of range. */
    public Models {
        effort = EncodeOptions.DEFAULT.withEffort(effort).effort();
    }

    List<Codec> codecs(Tune tune) throws IOException {
        Map<String, List<ModelFile>> curves = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>();
        List<ModelFile> fixedRate = new ArrayList<>();
        for (String name : names.isEmpty() ? List.of(ModelFile.DEFAULT_NAME) : names) {
            ModelFile model = ModelFile.named(name);
            if (model.variableRate()) {
                curves.put(Names.unused(stem(model), taken), List.of(model));
            } else {
                fixedRate.add(model);
            }
        }
        for (List<ModelFile> models : fixedRateCurves(fixedRate)) {
            ModelFile first = models.getFirst();
            boolean whole = fixedRate.stream()
                            .filter(model -> kind(model).equals(kind(first)))
                            .count()
                    == models.size();
            curves.put(Names.unused(whole ? kind(first) + "-fixed" : stem(first), taken), models);
        }
        List<Codec> codecs = new ArrayList<>();
        for (Map.Entry<String, List<ModelFile>> curve : curves.entrySet()) {
            String id = curves.size() == 1 ? "jlic" : "jlic-" + curve.getKey();
            ModelFile first = curve.getValue().getFirst();
            String build = Build.of(first.architecture().getClass());
            codecs.add(
                    first.variableRate() ? variable(id, first, tune, build) : fixed(id, curve.getValue(), tune, build));
        }
        return codecs;
    }

    private static List<List<ModelFile>> fixedRateCurves(List<ModelFile> models) throws IOException {
        if (models.size() < 2) {
            return models.stream().map(List::of).toList();
        }
        Picture picture = TrialPicture.make();
        List<FixedRateCurves.Trial<ModelFile>> trials = new ArrayList<>();
        for (ModelFile model : models) {
            try (Jlic jlic = Jlic.builder().model(model).open()) {
                int bytes = jlic.encode(picture, EncodeOptions.DEFAULT).length;
                trials.add(new FixedRateCurves.Trial<>(model, kind(model), stem(model), bytes));
            }
        }
        return FixedRateCurves.join(trials);
    }

    private Codec variable(String id, ModelFile model, Tune tune, String build) throws IOException {
        Map<String, String> facts = Map.of(
                "version",
                "%s model %08x".formatted(kind(model), model.id()),
                "encode",
                "quality {setting}, effort " + effort + ", tune " + Codec.key(tune),
                "weights",
                weights(model),
                "build",
                build);
        return Codec.of(id, id, tune, QUALITIES, facts, coder(model, tune, InMemoryCoder::isQuality));
    }

    /** The settings name the weights, so adding a model does not outdate the measurements of the others. */
    private Codec fixed(String id, List<ModelFile> models, Tune tune, String build) throws IOException {
        Map<String, Coder> coders = new LinkedHashMap<>();
        for (ModelFile model : models) {
            coders.put(stem(model) + "@" + weights(model).substring(0, 8), coder(model, tune, setting -> true));
        }
        Map<String, String> facts = Map.of(
                "version", kind(models.getFirst()) + " models",
                "encode", "model {setting}, effort " + effort,
                "build", build);
        return Codec.of(id, id, tune, List.copyOf(coders.keySet()), facts, new BySetting(coders));
    }

    private Coder coder(ModelFile model, Tune tune, Predicate<String> validSetting) {
        // On one thread each, callers share the weights and never wait for one another.
        var library = new Library(Jlic.builder().model(model).threads(1).open(), model.variableRate(), tune, effort);
        return new InMemoryCoder(library, validSetting);
    }

    private static String kind(ModelFile model) {
        return model.architecture().name();
    }

    private static String stem(ModelFile model) {
        return FilenameUtils.getBaseName(model.name()).replaceAll("[^\\w.-]", "_");
    }

    /** The model's id is not enough: a model with only a better encoder has the same. */
    private static String weights(ModelFile model) throws IOException {
        var bytes = new ByteArrayOutputStream();
        model.writeTo(bytes);
        return Digests.of(bytes.toByteArray());
    }

    private record Library(Jlic jlic, boolean variableRate, Tune tune, int effort) implements InMemoryCoder.Library {
        @Override
        public byte[] encode(Picture picture, String setting) throws IOException {
            EncodeOptions options =
                    variableRate ? EncodeOptions.quality(Double.parseDouble(setting)) : EncodeOptions.DEFAULT;
            return jlic.encode(picture, options.withTune(tune).withEffort(effort));
        }

        @Override
        public Picture decode(byte[] file) throws IOException {
            return jlic.decodePicture(file);
        }

        @Override
        public void close() {
            jlic.close();
        }
    }

    private record BySetting(Map<String, Coder> coders) implements Coder {
        @Override
        public RoundTrip run(SourcePicture source, String setting) throws IOException {
            return Objects.requireNonNull(coders.get(setting)).run(source, setting);
        }

        @Override
        public boolean accepts(String setting) {
            return coders.containsKey(setting);
        }

        @Override
        public void close() {
            coders.values().forEach(Coder::close);
        }
    }
}
