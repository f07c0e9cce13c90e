package io.github.jlic.bench.codecs;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A codec under test.
 *
 * @param id its name on the command line and of its result file
 * @param name its name for people
 * @param settings the sweep
 * @param facts all that a measurement depends on, besides the picture and the setting
 */
public record Codec(String id, String name, List<String> settings, NavigableMap<String, String> facts, Coder coder) {
    static Codec of(String id, String name, List<String> settings, Map<String, String> facts, Coder coder) {
        return new Codec(id, name, settings, new TreeMap<>(facts), coder);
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
        return new Codec(id, name, settings.stream().distinct().toList(), facts, coder);
    }

    /** The version, or nothing if the codec cannot tell. */
    public String version() {
        return facts.getOrDefault("version", "");
    }
}
