package io.github.jlic.batch;

import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Target;
import io.github.jlic.codec.Tune;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What encoding aims for and how hard it tries, as a picocli mixin. */
public final class TargetOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = {"-q", "--quality"},
            paramLabel = "0..100",
            order = 1,
            description = "Quality (default: 60). 100 is lossless.")
    private @Nullable Double quality;

    @Option(
            names = "--size",
            paramLabel = "BYTES",
            order = 2,
            description = "The largest file instead, such as 20000, 20k or 1.5M.")
    private @Nullable String size;

    @Option(names = "--bpp", paramLabel = "X", order = 3, description = "The most bits per pixel instead.")
    private @Nullable Double bitsPerPixel;

    @Option(names = "--psnr", paramLabel = "DB", order = 4, description = "The least PSNR instead.")
    private @Nullable Double psnr;

    @Option(
            names = "--score",
            paramLabel = "N",
            order = 4,
            description = "The least SSIMULACRA2 instead: 70 is good, 90 looks lossless.")
    private @Nullable Double score;

    @Option(
            names = "--tune",
            paramLabel = "look|psnr",
            order = 5,
            description = "What to favour: the eye, or squared error (default: look; psnr with --psnr).")
    private @Nullable Tune tune;

    @Option(
            names = "--effort",
            paramLabel = "0..9",
            order = 5,
            description = "How long to search for a better file (default: 0).")
    private int effort;

    /** The choice. */
    public EncodeOptions options() {
        try {
            EncodeOptions options = EncodeOptions.of(target()).withEffort(effort);
            return tune == null ? options : options.withTune(tune);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), String.valueOf(e.getMessage()), e);
        }
    }

    private Target target() {
        List<Target> given = new ArrayList<>();
        if (quality != null) {
            given.add(new Target.Quality(quality));
        }
        if (size != null) {
            given.add(new Target.Size(bytes(size)));
        }
        if (bitsPerPixel != null) {
            given.add(new Target.BitsPerPixel(bitsPerPixel));
        }
        if (psnr != null) {
            given.add(new Target.Psnr(psnr));
        }
        if (score != null) {
            given.add(new Target.Score(score));
        }
        if (given.size() > 1) {
            throw new IllegalArgumentException("give only one of --quality, --size, --bpp, --psnr and --score");
        }
        return given.isEmpty() ? new Target.Default() : given.getFirst();
    }

    /** A bare k is 1000, so the file is within the limit whichever was meant. */
    static long bytes(String size) {
        Matcher parts = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(?:([km])(i)?)?b?").matcher(size.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new IllegalArgumentException("--size takes bytes, such as 20000, 20k or 1.5M, not " + size);
        }
        int power = parts.group(2) == null ? 0 : parts.group(2).equals("k") ? 1 : 2;
        BigDecimal unit =
                BigDecimal.valueOf(parts.group(3) == null ? 1000 : 1024).pow(power);
        return (long) new BigDecimal(parts.group(1)).multiply(unit).doubleValue();
    }
}
