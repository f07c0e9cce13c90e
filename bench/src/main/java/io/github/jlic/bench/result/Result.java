package io.github.jlic.bench.result;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * What one codec did on one data set.
 *
 * @param id the name on the command line, which is that of its file without {@code .json}
 * @param name the name for people
 * @param meta facts about the measurement, such as the version and the commands
 * @param settings one for each point; empty in a published curve
 * @param images the values behind the means, by image name; empty in a published curve
 */
public record Result(
        String id,
        String name,
        String description,
        Map<String, String> meta,
        List<String> settings,
        Sweep means,
        NavigableMap<String, Sweep> images) {

    /** The key in {@code meta} of what the codec's flags were chosen for. */
    public static final String TUNE = "tune";

    /** The name, with the tune if it is known. */
    public String label() {
        return name + (meta.containsKey(TUNE) ? " (tune " + meta.get(TUNE) + ")" : "");
    }

    public Result withName(String name) {
        return new Result(id, name, description, meta, settings, means, images);
    }

    public boolean isOurs() {
        return id.startsWith("jlic");
    }

    /** Whether both list their images, and the lists differ. */
    public boolean hasOtherImagesThan(Result other) {
        return !images.isEmpty() && !other.images.isEmpty() && !images.keySet().equals(other.images.keySet());
    }
}
