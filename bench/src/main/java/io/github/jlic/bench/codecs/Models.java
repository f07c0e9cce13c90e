package io.github.jlic.bench.codecs;

import io.github.jlic.bench.result.Names;
import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.entropy.RansEncoder;
import io.github.jlic.models.ModelFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * Our codec under test. A variable-rate model is a curve. Fixed-rate models are a point each, and those of one
 * architecture are joined into a curve.
 *
 * @param names built-in names or files; none stands for the built-in model
 */
public record Models(List<String> names, int effort) {
    /** The built-in model at the default effort. */
    public static final Models DEFAULT = new Models(List.of(), EncodeOptions.DEFAULT.effort());

    private static final List<String> QUALITIES = List.of("15", "30", "45", "60", "75", "90");

    /** Refuses an effort that is out of range. */
    public Models {
        effort = EncodeOptions.DEFAULT.withEffort(effort).effort();
    }

    List<Codec> codecs() throws IOException {
        Map<String, List<ModelFile>> curves = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>();
        for (String name : names.isEmpty() ? List.of(ModelFile.DEFAULT_NAME) : names) {
            ModelFile model = ModelFile.named(name);
            String label = model.variableRate()
                    ? Names.unused(stem(model), taken)
                    : model.architecture().name() + "-fixed";
            curves.computeIfAbsent(label, _ -> new ArrayList<>()).add(model);
        }
        String build = Digests.ofFiles(ourCode());
        List<Codec> codecs = new ArrayList<>();
        for (Map.Entry<String, List<ModelFile>> curve : curves.entrySet()) {
            String id = curves.size() == 1 ? "jlic" : "jlic-" + curve.getKey();
            List<ModelFile> models = curve.getValue();
            codecs.add(models.get(0).variableRate() ? variable(id, models.get(0), build) : fixed(id, models, build));
        }
        return codecs;
    }

    private Codec variable(String id, ModelFile model, String build) throws IOException {
        Map<String, String> facts = Map.of(
                "version",
                "%s model %08x".formatted(model.architecture().name(), model.id()),
                "encode",
                "quality {setting}, effort " + effort,
                "weights",
                weights(model),
                "build",
                build);
        return Codec.of(id, id, QUALITIES, facts, coder(model, InMemoryCoder::isQuality));
    }

    /** The settings name the weights, so adding a model does not outdate the measurements of the others. */
    private Codec fixed(String id, List<ModelFile> models, String build) throws IOException {
        Map<String, Coder> coders = new LinkedHashMap<>();
        for (ModelFile model : models) {
            coders.put(stem(model) + "@" + weights(model).substring(0, 8), coder(model, setting -> true));
        }
        Map<String, String> facts = Map.of(
                "version", models.get(0).architecture().name() + " models",
                "encode", "model {setting}, effort " + effort,
                "build", build);
        return Codec.of(id, id, List.copyOf(coders.keySet()), facts, new BySetting(coders));
    }

    private Coder coder(ModelFile model, Predicate<String> validSetting) {
        // On one thread each, callers share the weights and never wait for one another.
        var library = new Library(Jlic.builder().model(model).threads(1).open(), model.variableRate(), effort);
        return new InMemoryCoder(library, validSetting);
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

    /** Researchers change the code without changing its version. */
    private static List<Path> ourCode() {
        return Stream.of(Jlic.class, ModelFile.class, RansEncoder.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .map(location -> Path.of(URI.create(location.toString())))
                .distinct()
                .toList();
    }

    private record Library(Jlic jlic, boolean variableRate, int effort) implements InMemoryCoder.Library {
        @Override
        public byte[] encode(Picture picture, String setting) throws IOException {
            EncodeOptions options =
                    variableRate ? EncodeOptions.quality(Double.parseDouble(setting)) : EncodeOptions.DEFAULT;
            return jlic.encode(picture, options.withEffort(effort));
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
        public RoundTrip run(Specimen specimen, String setting) throws IOException {
            return Objects.requireNonNull(coders.get(setting)).run(specimen, setting);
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
