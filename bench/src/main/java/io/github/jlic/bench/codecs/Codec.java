package io.github.jlic.bench.codecs;

import io.github.jlic.codec.Tune;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A codec under test.
 *
 * @param id its name on the command line and of its result file
 * @param name its name for people
 * @param tune what its flags were chosen for
 * @param settings the sweep
 * @param facts all that a measurement depends on, besides the picture and the setting
 */
public record Codec(
        String id, String name, Tune tune, List<String> settings, NavigableMap<String, String> facts, Coder coder) {
    /** The fact that tells a reader why the codec is not at its best. */
    static final String NOTE = "note";

    static Codec of(String id, String name, Tune tune, List<String> settings, Map<String, String> facts, Coder coder) {
        return new Codec(id, name, tune, settings, new TreeMap<>(facts), coder);
    }

    /** Whether a setting is a decimal number, as most are. */
    public static boolean isNumber(String setting) {
        return setting.matches("-?\\d+(\\.\\d+)?");
    }

    /** The same codec with another sweep. */
    public Codec withSettings(List<String> settings) throws IOException {
        for (String setting : settings) {
            if (!coder.accepts(setting)) {
                throw new IOException(id + " has no setting \"" + setting + "\"");
            }
        }
        return new Codec(id, name, tune, settings.stream().distinct().toList(), facts, coder);
    }

    /** A tune's name in options, configuration files and results. */
    public static String key(Tune tune) {
        return tune.name().toLowerCase(Locale.ROOT);
    }

    /** Why it is not at its best here, if it is not. */
    public Optional<String> note() {
        return Optional.ofNullable(facts.get(NOTE));
    }

    /** The version, or nothing if the codec cannot tell. */
    public String version() {
        return facts.getOrDefault("version", "");
    }
}
