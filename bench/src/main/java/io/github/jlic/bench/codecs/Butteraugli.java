package io.github.jlic.bench.codecs;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.quality.Flattening;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;

/**
 * The Butteraugli distance, from libjxl's program. jlic is never trained on it.
 *
 * @param build names the program's content: it tells no version, and its values differ between them
 */
public record Butteraugli(String build) {
    /** What to tell a user who lacks the program. */
    public static final String MISSING =
            "Butteraugli needs butteraugli_main, which is not installed (apt install libjxl-devtools)";

    private static final Command COMMAND =
            new Command(List.of("butteraugli_main", "{input}", "decoded.ppm", "--pnorm", "3"));
    private static final Pattern NORM = Pattern.compile("3-norm: (\\d+\\.\\d+)");
    private static final Duration LIMIT = Duration.ofMinutes(30);
    /** Below this, the program gives 0 for any pair. */
    private static final int MIN_SIDE = 8;

    /** The program on PATH, if there is one. */
    public static Optional<Butteraugli> installed() throws IOException {
        Optional<Path> program = COMMAND.locate();
        return program.isEmpty()
                ? Optional.empty()
                : Optional.of(new Butteraugli(Digests.ofFiles(List.of(program.get()))));
    }

    /** The 3-norm, or nothing if a side is under 8 pixels. */
    public OptionalDouble between(SourcePicture source, Picture decoded) throws IOException {
        if (Math.min(decoded.width(), decoded.height()) < MIN_SIDE) {
            return OptionalDouble.empty();
        }
        Path folder = source.newFolder();
        try {
            ExchangeFormat.PPM.write(Flattening.toRgb8(decoded), folder.resolve("decoded.ppm"));
            Command command = COMMAND.with(Map.of(
                    "input", folder.relativize(source.file(ExchangeFormat.PPM)).toString()));
            Command.Outcome outcome = command.run(folder, LIMIT);
            Matcher norm = NORM.matcher(outcome.output());
            if (outcome.status() != 0 || !norm.find()) {
                throw command.failure("gave no 3-norm and exited with " + outcome.status(), outcome);
            }
            return OptionalDouble.of(Double.parseDouble(norm.group(1)));
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }
}
