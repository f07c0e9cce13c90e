package io.github.jlic.bench.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.github.jlic.codec.image.AtomicFile;
import io.github.jlic.codec.quality.Metric;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** CompressAI's result schema, with two more members that it ignores: {@code settings} and {@code images}. */
public final class ResultFile {
    private static final Gson GSON =
            new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
    private static final Pattern POSITION = Pattern.compile("line \\d+ column \\d+");
    private static final String MS_SSIM_DB = "ms-ssim-db-rgb";
    /** Shorter names that we also read. */
    private static final Map<String, String> SHORT_KEYS =
            Map.of(Metric.PSNR_RGB.key(), "psnr", Metric.MS_SSIM_RGB.key(), "ms-ssim");

    private ResultFile() {}

    public static void write(Result result, Path file) throws IOException {
        var json = new JsonObject();
        json.addProperty("name", result.name());
        json.addProperty("description", result.description());
        json.add("meta", GSON.toJsonTree(result.meta()));
        json.add("settings", GSON.toJsonTree(result.settings()));
        json.add("results", toJson(result.means()));
        var images = new JsonObject();
        result.images().forEach((name, sweep) -> images.add(name, toJson(sweep)));
        json.add("images", images);
        AtomicFile.replace(file, out -> out.write((GSON.toJson(json) + "\n").getBytes(UTF_8)));
    }

    public static Result read(Path file) throws IOException {
        try (Reader reader = Files.newBufferedReader(file)) {
            return fromJson(
                    FilenameUtils.getBaseName(file.toString()),
                    JsonParser.parseReader(reader).getAsJsonObject());
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        } catch (JsonParseException | IllegalStateException | ClassCastException | UnsupportedOperationException e) {
            Matcher position = POSITION.matcher(String.valueOf(e.getMessage()));
            String where = position.find() ? " (" + position.group() + ")" : "";
            throw new IOException(file + ": not a result in CompressAI's JSON schema" + where, e);
        }
    }

    /** Reads files and appends them to other results, under names that differ. Published names often repeat. */
    public static List<Result> append(List<Result> others, List<Path> files) throws IOException {
        List<Result> all = new ArrayList<>(others);
        for (Path file : files) {
            all.add(read(file));
        }
        List<String> names = all.stream().map(Result::name).toList();
        Set<String> taken = new HashSet<>(names.subList(0, others.size()));
        for (int i = others.size(); i < all.size(); i++) {
            Result result = all.get(i);
            String name = result.name();
            if (names.indexOf(name) != names.lastIndexOf(name)) {
                Path file = files.get(i - others.size()).toAbsolutePath().normalize();
                boolean idDiffers =
                        all.stream().filter(r -> r.id().equals(result.id())).count() == 1;
                String folder =
                        file.getName(Math.max(0, file.getNameCount() - 2)).toString();
                name = idDiffers ? result.id() : name + " (" + folder + ")";
            }
            all.set(i, result.withName(Names.unused(name, taken)));
        }
        return all;
    }

    private static JsonObject toJson(Sweep sweep) {
        var json = new JsonObject();
        for (String key : Sweep.KEYS) {
            var values = new JsonArray();
            Arrays.stream(sweep.column(key)).forEach(value -> values.add(Double.isFinite(value) ? value : null));
            if (!values.isEmpty()) {
                json.add(key, values);
            }
        }
        return json;
    }

    private static Result fromJson(String id, JsonObject json) {
        JsonObject results = json.has("results") ? json.getAsJsonObject("results") : json;
        int points = numbers(results, Sweep.BPP).length;
        NavigableMap<String, Sweep> images = new TreeMap<>();
        if (json.get("images") instanceof JsonObject members) {
            members.asMap().forEach((name, image) -> images.put(name, sweep(image.getAsJsonObject(), points)));
        }
        List<String> settings = new ArrayList<>();
        if (json.get("settings") instanceof JsonArray values && values.size() == points) {
            values.forEach(setting -> settings.add(setting.getAsString()));
        }
        String name = text(json, "name");
        String tune = json.get("meta") instanceof JsonObject meta ? text(meta, Result.TUNE) : "";
        return new Result(
                id,
                name.isBlank() ? id : name,
                text(json, "description"),
                tune.isEmpty() ? Map.of() : Map.of(Result.TUNE, tune),
                settings,
                sweep(results, points),
                images);
    }

    private static Sweep sweep(JsonObject json, int points) {
        Map<String, double[]> columns = new LinkedHashMap<>();
        for (String key : Sweep.KEYS) {
            String found = json.has(key) ? key : SHORT_KEYS.getOrDefault(key, key);
            if (json.has(found) || key.equals(Sweep.BPP)) {
                columns.put(key, numbers(json, found));
            }
        }
        if (json.has(MS_SSIM_DB)) {
            columns.putIfAbsent(
                    Metric.MS_SSIM_RGB.key(),
                    Arrays.stream(numbers(json, MS_SSIM_DB))
                            .map(decibels -> 1 - Math.pow(10, -decibels / 10))
                            .toArray());
        }
        columns.forEach((key, values) -> check(key, values, points));
        return new Sweep(columns);
    }

    private static void check(String key, double[] values, int points) {
        if (values.length != points) {
            throw new IllegalArgumentException(
                    "\"%s\" has %d values, but \"bpp\" has %d".formatted(key, values.length, points));
        }
        if (key.startsWith(Sweep.BPP) && !Arrays.stream(values).allMatch(bpp -> bpp > 0 && Double.isFinite(bpp))) {
            throw new IllegalArgumentException("\"" + key + "\" must hold numbers above 0");
        }
        if (key.endsWith("ssim-rgb")
                && !key.startsWith(Sweep.BPP)
                && Arrays.stream(values).anyMatch(value -> value > 1)) {
            throw new IllegalArgumentException("\"" + key + "\" exceeds 1; MS-SSIM in dB goes under " + MS_SSIM_DB);
        }
    }

    private static double[] numbers(JsonObject json, String key) {
        if (!(json.get(key) instanceof JsonArray values)) {
            throw new IllegalArgumentException("\"results\" has no list \"" + key + "\"");
        }
        try {
            return values.asList().stream()
                    .mapToDouble(value -> value.isJsonNull() ? Double.NaN : value.getAsDouble())
                    .toArray();
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("\"" + key + "\" must hold numbers", e);
        }
    }

    private static String text(JsonObject json, String key) {
        return json.has(key) && json.get(key).isJsonPrimitive()
                ? json.get(key).getAsString().strip()
                : "";
    }
}
