package io.github.jlic.bench.codecs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jlic.codec.Tune;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/**
 * Reads the built-in declarations and a user's. Later tables change the keys that they set: the built-in one, its table
 * for the tune, the user's, and the user's for the tune.
 */
final class Declarations {
    private static final List<String> KEYS = List.of(
            "name",
            "install",
            "version",
            "settings",
            "format",
            "extension",
            "encode",
            "fallback",
            "fallback-reason",
            "decode",
            "timeout");
    private static final List<String> TUNES =
            Stream.of(Tune.values()).map(Codec::key).toList();
    private static final List<String> PLACEHOLDERS =
            List.of("setting", "input", "encoded", "output", "width", "height", "levels", "config");
    /** Ids and extensions become parts of file names. */
    private static final Pattern SAFE_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]*");

    private static final long DEFAULT_TIMEOUT_SECONDS = 600;

    private final String id;
    private final Map<String, Object> values;
    private final Path folder;

    private Declarations(String id, Map<String, Object> values, Path folder) {
        this.id = id;
        this.values = values;
        this.folder = folder;
    }

    static List<Declaration> read(Optional<Path> config, Tune tune) throws IOException {
        Map<String, Map<String, Object>> tables = new LinkedHashMap<>();
        merge(
                IOUtils.resourceToString(
                        "io/github/jlic/bench/codecs/codecs.toml", UTF_8, Declarations.class.getClassLoader()),
                tune,
                tables);
        Path file = config.orElse(Path.of("codecs.toml"));
        try {
            if (Files.isDirectory(file) && config.isPresent()) {
                throw new IllegalArgumentException("is a folder");
            } else if (config.isPresent()) {
                try (var in = BOMInputStream.builder().setPath(file).get()) {
                    merge(IOUtils.toString(in, UTF_8), tune, tables);
                }
            }
            Path folder = file.toAbsolutePath().resolveSibling("").normalize();
            List<Declaration> declarations = new ArrayList<>();
            tables.forEach((id, values) -> declarations.add(new Declarations(id, values, folder).declaration(tune)));
            return declarations;
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    private static void merge(String text, Tune tune, Map<String, Map<String, Object>> tables) {
        TomlParseResult toml = Toml.parse(text);
        if (toml.hasErrors()) {
            TomlParseError error = toml.errors().getFirst();
            throw new IllegalArgumentException(
                    "line " + error.position().line() + " is not TOML in UTF-8: " + error.getMessage());
        }
        for (Map.Entry<String, Object> entry : toml.entrySet()) {
            if (!(entry.getValue() instanceof TomlTable table)) {
                throw new IllegalArgumentException(entry.getKey() + " must stand under a line like [mycodec]");
            }
            Map<String, Object> values = tables.computeIfAbsent(entry.getKey(), _ -> new HashMap<>());
            change(values, table);
            if (table.get(Codec.key(tune)) instanceof TomlTable tuned) {
                change(values, tuned);
            }
        }
    }

    private static void change(Map<String, Object> values, TomlTable table) {
        if (table.contains("encode")) {
            // It stood in for another command.
            values.remove("fallback");
        }
        table.toMap().forEach((key, value) -> {
            if (!(TUNES.contains(key) && value instanceof TomlTable)) {
                values.put(key, value);
            }
        });
    }

    private Declaration declaration(Tune tune) {
        require(SAFE_NAME.matcher(id).matches(), "a codec's name takes letters, digits, - and _");
        require(!Catalog.isReserved(id), "this name is taken by a codec that runs within jlic");
        values.keySet()
                .forEach(key -> require(
                        KEYS.contains(key),
                        "unknown key " + key + "; the keys are " + KEYS + ", and the tables " + TUNES));
        String extension = text("extension").orElse(id);
        require(SAFE_NAME.matcher(extension).matches(), "extension takes letters and digits, without a dot");
        List<String> settings = list("settings").orElseThrow(() -> invalid("settings is missing"));
        return new Declaration(
                id,
                text("name").orElse(id),
                tune,
                text("install"),
                values.containsKey("version") ? Optional.of(command("version", Set.of())) : Optional.empty(),
                settings.stream().distinct().toList(),
                format(),
                extension,
                encoder("encode", settings),
                values.containsKey("fallback")
                        ? Optional.of(new Declaration.Fallback(
                                encoder("fallback", settings),
                                text("fallback-reason").orElse("its fallback command is used.")))
                        : Optional.empty(),
                command("decode", Set.of("encoded", "output")),
                timeout());
    }

    private Command encoder(String key, List<String> settings) {
        Command encode = command(key, Set.of("input", "encoded"));
        require(
                settings.size() == 1 || encode.placeholders().contains("setting"),
                key + " must use {setting}, since there are several settings");
        return encode;
    }

    private ExchangeFormat format() {
        String name = text("format").orElse("png");
        return Stream.of(ExchangeFormat.values())
                .filter(format -> format.extension().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> invalid("format must be png, ppm or yuv, not " + name));
    }

    private Duration timeout() {
        if (values.getOrDefault("timeout", DEFAULT_TIMEOUT_SECONDS) instanceof Long seconds && seconds > 0) {
            return Duration.ofSeconds(seconds);
        }
        throw invalid("timeout must be a whole number of seconds, without quotes");
    }

    private Command command(String key, Set<String> needed) {
        List<String> words = new ArrayList<>(
                values.get(key) instanceof String line
                        ? split(key, line)
                        : list(key).orElseThrow(() -> invalid(key + " is missing")));
        List<String> used = new Command(words).placeholders();
        used.forEach(name -> require(
                PLACEHOLDERS.contains(name), key + " has an unknown {" + name + "}; there are " + PLACEHOLDERS));
        needed.forEach(name -> require(used.contains(name), key + " must use {" + name + "}"));
        words = new ArrayList<>(
                new Command(words).with(Map.of("config", folder.toString())).words());
        if (Path.of(words.getFirst()).getParent() != null) {
            words.set(0, folder.resolve(words.getFirst()).normalize().toString());
        }
        return new Command(List.copyOf(words));
    }

    private List<String> split(String key, String line) {
        require(!line.isBlank(), key + " is empty");
        require(
                !Pattern.compile("[\"'<>|]|&&").matcher(line).find(),
                key
                        + " runs without a shell, so it has no quotes, pipes or redirection; write a list of words instead");
        return List.of(line.strip().split("\\s+"));
    }

    private Optional<List<String>> list(String key) {
        return Optional.ofNullable(values.get(key)).map(value -> {
            if (value instanceof TomlArray array
                    && !array.isEmpty()
                    && array.toList().stream().allMatch(item -> item instanceof String || item instanceof Number)) {
                return array.toList().stream().map(Object::toString).toList();
            }
            throw invalid(key + " must be a list of numbers or texts, like [1, 2]");
        });
    }

    private Optional<String> text(String key) {
        return Optional.ofNullable(values.get(key)).map(value -> {
            if (value instanceof String text && !text.isBlank()) {
                return text.strip();
            }
            throw invalid(key + " must be a text in quotes");
        });
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw invalid(problem);
        }
    }

    private IllegalArgumentException invalid(String problem) {
        return new IllegalArgumentException("[" + id + "]: " + problem);
    }
}
