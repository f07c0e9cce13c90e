package io.github.jlic.cli.train;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.cli.Main;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.testing.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainCommandTest {
    private static final String TINY = """
            {"fine": 16, "groups": [4, 12], "state": 8, "hyper": 2,
             "analysis_blocks": [1, 0], "synthesis_blocks": [1, 0], "hidden": [4, 4]}""";

    @TempDir
    Path folder;

    @Test
    void aRunThatIsInterruptedAndThenKilledResumesToTheSameModel() throws IOException, InterruptedException {
        Picture photo = Pictures.read(Path.of(System.getProperty("jlic.root"), "samples/coffee.png"));
        Files.createDirectory(folder.resolve("images"));
        for (int i = 0; i < 4; i++) {
            Pictures.write(photo.crop(120 * i, 100, 128, 128), folder.resolve("images/" + i + ".png"));
        }
        assertThat(Main.run(arguments("unbroken"))).isZero();

        assertThat(endAfterFirstStep(false, arguments("broken")))
                .contains("stopped; add --resume")
                .doesNotContain("jlic: ");
        assertThat(folder.toFile().list()).noneMatch(name -> name.endsWith(".tmp"));
        assertThat(Main.run(arguments("broken")))
                .as("starting anew would lose the checkpoint")
                .isOne();
        endAfterFirstStep(true, arguments("broken", "--resume"));
        assertThat(folder.resolve("broken")).doesNotExist();
        String output = ChildJvm.PLAIN.run(Main.class, arguments("broken", "--resume"));

        assertThat(output).contains("after 150 steps", "held-out images");
        assertThat(folder.resolve("broken")).hasSameBinaryContentAs(folder.resolve("unbroken"));
        assertThat(Main.run(arguments("unbroken"))).as("the model exists").isOne();
    }

    /** Returns what the command printed after the signal. */
    private static String endAfterFirstStep(boolean kill, String... arguments)
            throws IOException, InterruptedException {
        Process process = ChildJvm.PLAIN
                .command(Main.class, arguments)
                .redirectErrorStream(true)
                .start();
        try (BufferedReader output = process.inputReader()) {
            assertThat(output.lines().anyMatch(line -> line.startsWith("step ")))
                    .isTrue();
            // The process's own methods would close its output.
            if (kill) {
                process.toHandle().destroyForcibly();
            } else {
                process.toHandle().destroy();
            }
            process.waitFor();
            return String.join("\n", output.lines().toList());
        } finally {
            process.destroyForcibly();
        }
    }

    private String[] arguments(String model, String... more) {
        return Stream.of(
                        Stream.of("train", folder.resolve("images").toString()),
                        Stream.of("--out", folder.resolve(model).toString(), "--from-scratch", "--shape", TINY),
                        Stream.of("--steps=150", "--crop=64", "--batch=2", "--threads=1", "--seed=3"),
                        Stream.of(more))
                .flatMap(part -> part)
                .toArray(String[]::new);
    }
}
