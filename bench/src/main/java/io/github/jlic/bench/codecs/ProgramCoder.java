package io.github.jlic.bench.codecs;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Runs the programs of a {@link Declaration}. Times include starting them, and reading and writing their files. */
final class ProgramCoder implements Coder {
    private static final Pattern VERSION_NUMBER = Pattern.compile("\\d\\.\\d");

    private final Declaration declared;

    private ProgramCoder(Declaration declared) {
        this.declared = declared;
    }

    /** The programs must be installed. */
    static Codec codec(Declaration wanted) throws IOException {
        Map<String, String> facts = new HashMap<>();
        Declaration declared = wanted;
        if (wanted.fallback().isPresent() && !works(wanted)) {
            Declaration.Fallback fallback = wanted.fallback().get();
            declared = wanted.withEncode(fallback.encode());
            facts.put(Codec.NOTE, wanted.name() + " is not at its best: " + fallback.reason());
        }
        facts.put("encode", declared.encode().toString());
        facts.put("decode", declared.decode().toString());
        facts.put("format", declared.format().extension() + " to " + declared.extension());
        // A rebuilt program or an edited configuration file keeps its version number.
        facts.put("build", Digests.ofFiles(filesUsed(declared)));
        if (declared.version().isPresent()) {
            facts.put("version", version(declared, declared.version().get()));
        }
        return Codec.of(
                declared.id(),
                declared.name(),
                declared.tune(),
                declared.settings(),
                facts,
                new ProgramCoder(declared));
    }

    /** Trying is surer than reading a version, which may be that of a wrapper or of one library among several. */
    private static boolean works(Declaration declared) throws IOException {
        try (var source = new SourcePicture(TrialPicture.make())) {
            try {
                new ProgramCoder(declared).run(source, declared.settings().getFirst());
                return true;
            } catch (IOException _) {
                return false;
            }
        }
    }

    private static List<Path> filesUsed(Declaration declared) {
        return Stream.of(declared.encode(), declared.decode())
                .flatMap(command -> Stream.concat(
                        command.locate().stream(),
                        command.words().stream()
                                .map(File::new)
                                .filter(file -> file.isAbsolute() && file.isFile())
                                .map(File::toPath)))
                .toList();
    }

    /** Many programs give their version only with their help, and then exit with an error. */
    private static String version(Declaration declared, Command command) throws IOException {
        Path folder = Files.createTempDirectory("jlic-version");
        try {
            return command.run(folder, declared.timeout())
                    .output()
                    .lines()
                    .filter(VERSION_NUMBER.asPredicate())
                    .findFirst()
                    .orElse("")
                    .strip();
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    /** Many programs would read a mistyped number as 0. */
    @Override
    public boolean accepts(String setting) {
        return declared.settings().stream().allMatch(Codec::isNumber) ? Codec.isNumber(setting) : !setting.isBlank();
    }

    @Override
    public RoundTrip run(SourcePicture source, String setting) throws IOException {
        PictureLayout layout = source.picture().layout();
        Path folder = source.newFolder();
        try {
            Path encoded = folder.resolve("encoded." + declared.extension());
            Path output = folder.resolve("output." + declared.format().extension());
            Map<String, String> values = Map.of(
                    "setting",
                    setting,
                    "input",
                    folder.relativize(source.file(declared.format())).toString(),
                    "encoded",
                    folder.relativize(encoded).toString(),
                    "output",
                    folder.relativize(output).toString(),
                    "width",
                    Integer.toString(layout.width()),
                    "height",
                    Integer.toString(layout.height()),
                    "levels",
                    Integer.toString(levels(layout)));
            double encodingTime = produce(encoded, declared.encode().with(values), folder);
            long bytes = Files.size(encoded);
            double decodingTime = produce(output, declared.decode().with(values), folder);
            Picture decoded = declared.format().read(output, layout);
            return new RoundTrip(bytes, encodingTime, decodingTime, decoded);
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    /** The resolutions of a wavelet coder: the usual six, or as many as a small picture allows. */
    private static int levels(PictureLayout layout) {
        return Math.min(6, Integer.SIZE - Integer.numberOfLeadingZeros(Math.min(layout.width(), layout.height())));
    }

    private double produce(Path file, Command command, Path folder) throws IOException {
        Command.Outcome outcome = command.run(folder, declared.timeout());
        if (outcome.status() != 0) {
            throw command.failure("exited with " + outcome.status(), outcome);
        }
        if (!Files.isRegularFile(file) || Files.size(file) == 0) {
            throw command.failure("wrote no " + file.getFileName(), outcome);
        }
        return outcome.seconds();
    }
}
