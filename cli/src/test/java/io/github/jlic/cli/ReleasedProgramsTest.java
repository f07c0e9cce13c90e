package io.github.jlic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.JlicInfo;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.testing.ChildJvm;
import io.github.jlic.testing.SharedData;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The programs in the first release's manual compile and run as they stand. */
class ReleasedProgramsTest {
    private static final Path ROOT = Path.of(System.getProperty("jlic.root"));
    private static final Path PROGRAMS = ROOT.resolve("conformance/programs");
    private static final String SNIPPET = ".snippet.txt";

    @TempDir
    Path folder;

    @Test
    void theSnippetsAndTheExampleRun() throws Exception {
        Picture photo = Pictures.read(ROOT.resolve("samples/coffee.png"));
        Pictures.write(photo, folder.resolve("photo.jpg"));
        Files.copy(
                SharedData.path("reference/checkpoints/bmshj2018-hyperprior/checkpoint.pth.tar"),
                folder.resolve("checkpoint.pth.tar"));
        Pictures.write(photo, folder.resolve("photo.png"));
        List<String> names = new ArrayList<>();
        try (Stream<Path> files = Files.list(PROGRAMS)) {
            for (Path file : files.filter(path -> path.toString().endsWith(SNIPPET))
                    .sorted()
                    .toList()) {
                String name = file.getFileName().toString().replace(SNIPPET, "").replace("-", "");
                compile(name, SnippetsTest.around(name, Files.readString(file)));
                names.add(name);
            }
        }
        compile("Embedding", Files.readString(PROGRAMS.resolve("Embedding.java.txt")));

        assertThat(names).hasSize(8);
        assertThat(run(Runner.class, names.toArray(String[]::new))).contains("api.jlic", "imageio.jlic");
        assertThat(JlicInfo.read(folder.resolve("photo.jlic")).width()).isEqualTo(photo.width());
    }

    @Test
    void theArchitectureTrainsAndCodes() throws Exception {
        compile("Blocks", Files.readString(PROGRAMS.resolve("Blocks.java.txt")));
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve("io.github.jlic.models.Architecture"), "example.Blocks\n");
        Picture photo = Pictures.read(ROOT.resolve("samples/coffee.png"));
        Path photos = Files.createDirectories(folder.resolve("photos"));
        for (int i = 0; i < 3; i++) {
            Pictures.write(photo.crop(128 * i, 100, 128, 128), photos.resolve(i + ".png"));
        }

        String printed = run(
                Commands.class,
                "train photos --arch blocks --out blocks.safetensors --steps 30 --crop 64 --learning-rate 0.02",
                "encode photos/0.png --model blocks.safetensors",
                "decode photos/0.jlic back.png --model blocks.safetensors",
                "models show blocks.safetensors");

        assertThat(printed).containsPattern("architecture +blocks");
        assertThat(Pictures.read(folder.resolve("back.png")).width()).isEqualTo(128);
    }

    private void compile(String name, String source) throws IOException {
        Path file = Files.writeString(folder.resolve(name + ".java"), source);
        var messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, messages, messages, "-proc:none", "-d", folder.toString(), file.toString());
        assertThat(status).as("%s", messages).isZero();
    }

    private String run(Class<?> main, String... arguments) throws Exception {
        return ChildJvm.PLAIN.runIn(folder, main, arguments);
    }

    /** Runs the snippets that it is given, and the example. */
    static final class Runner {
        private Runner() {}

        static void main(String[] snippets) throws Exception {
            try (Jlic jlic = Jlic.open()) {
                BufferedImage image = Pictures.read(Path.of("photo.png")).toImage();
                byte[] file = jlic.encode(image);
                for (String snippet : snippets) {
                    Class.forName(snippet)
                            .getMethod("run", Jlic.class, BufferedImage.class, byte[].class)
                            .invoke(null, jlic, image, file);
                }
            }
            Class.forName("com.example.Embedding")
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[] {"photo.png", "."});
        }
    }

    /** Runs a command for each argument. */
    static final class Commands {
        private Commands() {}

        static void main(String[] lines) {
            for (String line : lines) {
                assertThat(Main.run(line.split(" ", -1))).as(line).isZero();
            }
        }
    }
}
