package io.github.jlic.models.compressai;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jlic.models.Architecture;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.weights.Safetensors;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A narrow checkpoint of one architecture, and what CompressAI computes with it. */
public record Reference(String architecture) {
    public static final List<String> CASES = List.of("even", "odd", "harsh");

    private static final Map<String, ModelFile> MODELS = new HashMap<>();

    public static List<Reference> all() {
        return Architecture.all().stream()
                .filter(CompressAiArchitecture.class::isInstance)
                .map(architecture -> new Reference(architecture.name()))
                .toList();
    }

    public Path file(String name) {
        return SharedData.path("reference/checkpoints/" + architecture + "/" + name);
    }

    public ModelFile model() throws ModelException {
        if (!MODELS.containsKey(architecture)) {
            MODELS.put(architecture, ModelFile.read(file("checkpoint.pth.tar")));
        }
        return MODELS.get(architecture);
    }

    public JsonObject expected(String example) throws IOException {
        return JsonParser.parseString(Files.readString(file("expected.json")))
                .getAsJsonObject()
                .getAsJsonObject("cases")
                .getAsJsonObject(example);
    }

    public Map<String, StoredTensor> tensors(String name) throws IOException {
        return Safetensors.parse(Files.readAllBytes(file(name + ".safetensors")))
                .tensors();
    }

    public Pixels picture(String example) throws IOException {
        return Pixels.read(file(example + ".png"));
    }

    @Override
    public String toString() {
        return architecture;
    }
}
