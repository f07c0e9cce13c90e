package io.github.jlic.bench;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.abort;

import io.github.jlic.bench.codecs.Catalog;
import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.codecs.Models;
import io.github.jlic.bench.run.Benchmark;
import io.github.jlic.bench.run.Plan;
import io.github.jlic.bench.run.Run;
import io.github.jlic.codec.Tune;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** What the tests of this module share. */
public final class Fixtures {
    private Fixtures() {}

    /** Coloured waves with a little noise, which every codec codes the better the more it may spend. */
    public static Picture waves(int width, int height, int seed) {
        var random = new Random(seed);
        int[] rgb = new int[3 * width * height];
        for (int i = 0; i < rgb.length; i++) {
            int x = i / 3 % width;
            int y = i / 3 / width;
            double wave = 60 * Math.sin(x * y / (300.0 + 90 * seed)) + 40 * Math.sin((x + y) / 25.0 + 2 * (i % 3));
            rgb[i] = (int) (125 + wave) + random.nextInt(5);
        }
        Picture picture = Picture.blank(PictureLayout.rgb(width, height));
        picture.write(0, 0, width, height, rgb);
        return picture;
    }

    /** The codecs with these names, given a configuration file with this text. */
    public static List<Codec> codecs(Path folder, String toml, String... names) throws IOException {
        return codecs(folder, toml, Tune.PSNR, names);
    }

    public static List<Codec> codecs(Path folder, String toml, Tune tune, String... names) throws IOException {
        Path config = Files.writeString(folder.resolve("codecs.toml"), toml);
        return new Catalog(Optional.of(config), tune).choose(List.of(names), Models.DEFAULT);
    }

    public static Run run(Path images, List<Codec> codecs, Path cache) throws IOException {
        return Benchmark.run(Plan.of(images, _ -> true, codecs, Optional.empty()), cache, 2, _ -> {});
    }

    /** Skips the test if a built-in codec is not installed, or fails it where all is required. */
    public static void requireInstalled(String codec) throws IOException {
        new Catalog(Optional.empty(), Tune.PSNR)
                .missing().stream().filter(line -> line.startsWith(codec + " ")).forEach(Fixtures::lacking);
    }

    /** Skips the test, or fails it where all is required. */
    public static void lacking(String message) {
        assertFalse(Boolean.getBoolean("jlic.shared.required"), message);
        abort(message);
    }
}
