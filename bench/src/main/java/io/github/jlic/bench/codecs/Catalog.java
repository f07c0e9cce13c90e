package io.github.jlic.bench.codecs;

import io.github.jlic.codec.Tune;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** All the codecs that can be asked for. */
public final class Catalog {
    private static final String OURS = "jlic";
    private static final List<String> IN_MEMORY = List.of(OURS, "jpeg", "png");

    private final List<Declaration> declarations;
    private final Tune tune;

    /** Knows the built-in programs and those of a TOML file, each with its flags for the tune. */
    public Catalog(Optional<Path> config, Tune tune) throws IOException {
        this.tune = tune;
        declarations = Declarations.read(config, tune);
    }

    static boolean isReserved(String id) {
        String lower = id.toLowerCase(Locale.ROOT);
        return IN_MEMORY.contains(lower) || lower.startsWith(OURS);
    }

    /** The names of those that can run here. */
    public List<String> installed() {
        return ids(declarations.stream().filter(declared -> declared.missing().isEmpty()));
    }

    /** For each of the others, a line on what it lacks. */
    public List<String> missing() {
        return declarations.stream()
                .flatMap(declared -> declared.missing().stream())
                .toList();
    }

    /** The codecs with these ids or encoder programs, ours first. Models that are named run in any case. */
    public List<Codec> choose(List<String> names, Models models) throws IOException {
        Set<String> ids = new LinkedHashSet<>();
        for (String name : names) {
            ids.add(id(name.strip()));
        }
        List<Codec> codecs = new ArrayList<>();
        if (ids.remove(OURS) || !models.names().isEmpty()) {
            codecs.addAll(models.codecs(tune));
        }
        for (String id : ids) {
            codecs.add(peer(id));
        }
        return codecs;
    }

    /** The id for an id in any case, or for the name of an encoder program. */
    private String id(String name) throws IOException {
        List<String> ids = ids(declarations.stream());
        return ids.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .or(() -> declarations.stream()
                        .filter(declared -> declared.encode().program().equals(name))
                        .map(Declaration::id)
                        .findFirst())
                .orElseThrow(() ->
                        new IOException("no codec is called \"" + name + "\"; there are " + String.join(", ", ids)));
    }

    private Codec peer(String id) throws IOException {
        for (Declaration declared : declarations) {
            if (declared.id().equals(id)) {
                Optional<String> missing = declared.missing();
                if (missing.isPresent()) {
                    throw new IOException(missing.get());
                }
                return ProgramCoder.codec(declared);
            }
        }
        return id.equals("png") ? ImageIoLibrary.png(tune) : ImageIoLibrary.jpeg(tune);
    }

    private static List<String> ids(Stream<Declaration> programs) {
        return Stream.concat(IN_MEMORY.stream(), programs.map(Declaration::id)).toList();
    }
}
