package io.github.jlic.spark;

import static io.github.jlic.spark.Submission.IN_THE_DRIVER;
import static io.github.jlic.spark.Submission.TWO_EXECUTORS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 3, unit = TimeUnit.MINUTES)
class JobIT {
    private static final String ODD_NAME = "a/b c/12:30 #1 100%25 [é].png";

    @TempDir
    Path folder;

    @Test
    void encodesAsTheCommandDoesThoughAnExecutorIsLost() throws Exception {
        Path in = images(120);
        Files.writeString(in.resolve("broken.png"), "no picture");
        Files.writeString(in.resolve("0.txt"), "no picture either");
        Files.copy(in.resolve("1.png"), in.resolve("unnamed"));
        Files.copy(in.resolve("1.png"), in.resolve("twin.png"));
        Files.copy(in.resolve("1.png"), in.resolve("twin.gif"));
        Path out = folder.resolve("out");

        String output;
        try (var job = new Submission(TWO_EXECUTORS, "encode", in, out, "-q", "45")) {
            while (job.isRunning()
                    && !(Files.exists(out.resolve("a")) && job.executors().size() == 2)) {
                Thread.sleep(10);
            }
            job.executors().stream().findFirst().ifPresent(ProcessHandle::destroyForcibly);
            output = job.await(0);
        }

        jlic("encode", in, folder.resolve("expected"), "-q", "45");
        assertThat(output).contains("Lost executor", "3 failed");
        assertThat(contents(out)).hasSize(122).isEqualTo(contents(folder.resolve("expected")));
        assertThat(Files.readAllLines(out.resolve(Ledger.FAILURES)))
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("{\"file\":\"broken.png\",\"reason\":"),
                        line -> assertThat(line).contains("twin.gif", "rename one"),
                        line -> assertThat(line).contains("twin.png", "rename one"));
        assertThat(out.resolve(Ledger.UNFINISHED)).doesNotExist();
    }

    @Test
    void aRerunDecodesOnlyWhatIsMissingAndKeepsToItsSettings() throws Exception {
        Path coded = folder.resolve("coded");
        Path out = folder.resolve("out");
        jlic("encode", images(4), coded);
        jlic("decode", coded, folder.resolve("expected"));
        Submission.run(0, IN_THE_DRIVER, "decode", coded, out);
        Files.delete(out.resolve("1.png"));
        Files.setLastModifiedTime(out.resolve(ODD_NAME), FileTime.fromMillis(0));

        assertThat(Submission.run(0, IN_THE_DRIVER, "decode", coded, out)).contains(": 1 written", "4 there already");

        assertThat(contents(out)).hasSize(5).isEqualTo(contents(folder.resolve("expected")));
        assertThat(Files.getLastModifiedTime(out.resolve(ODD_NAME)).toMillis()).isZero();
        assertThat(Submission.run(1, IN_THE_DRIVER, "decode", coded, out, "--format", "bmp"))
                .contains("was begun with other settings");
    }

    @Test
    void measuresWhatTheCommandMeasures() throws Exception {
        Path in = images(3);
        Path out = folder.resolve("out");
        Path expected = folder.resolve("expected");

        Submission.run(0, IN_THE_DRIVER, "bench", in, out, "--codecs", "jlic,jpeg");

        jlic("bench", in, "--out", expected, "--codecs", "jlic,jpeg");
        assertThat(withoutTimes(out)).hasSize(1 + 4 * 12).isEqualTo(withoutTimes(expected));
        assertThat(out.resolve("index.html")).isNotEmptyFile();
    }

    @Test
    void aSearchNeedsTheJarsOfTheCommand() throws Exception {
        Path in = images(0);
        Path out = folder.resolve("out");
        String jars = Path.of(System.getProperty("jlic.root"), "cli", "target", "lib") + "/*.jar";
        Object[] arguments = {"encode", in, out, "--effort", "1"};

        assertThat(Submission.run(1, IN_THE_DRIVER, arguments)).contains("jlic-torch");
        try (var submission = new Submission(IN_THE_DRIVER, List.of("--jars", jars), arguments)) {
            submission.await(0);
        }
        assertThat(contents(out)).hasSize(1);
    }

    @Test
    void theJarKeepsEveryServiceAndHasNoPyTorch() throws IOException {
        try (var jar = new JarFile(Submission.JAR.toFile())) {
            byte[] readers = jar.getInputStream(jar.getEntry("META-INF/services/javax.imageio.spi.ImageReaderSpi"))
                    .readAllBytes();
            assertThat(new String(readers, UTF_8)).contains("JlicImageReaderSpi", "TIFFImageReaderSpi");
            assertThat(jar.stream().map(JarEntry::getName)).noneMatch(name -> name.contains("pytorch"));
        }
    }

    /** So many, in three formats and in folders, and one with an odd name. */
    private Path images(int count) throws IOException {
        Picture photo = Pictures.read(Path.of(System.getProperty("jlic.root"), "samples", "coffee.png"));
        Path in = folder.resolve("in");
        Files.createDirectories(in.resolve(ODD_NAME).getParent());
        Pictures.write(photo.crop(0, 0, 99, 77), in.resolve(ODD_NAME));
        for (int i = 0; i < count; i++) {
            String name =
                    List.of("a/%d.jpg", "%d.png", "a/b c/%d.tif").get(i % 3).formatted(i);
            Pictures.write(photo.crop(2 * i, i, 256, 192), in.resolve(name));
        }
        return in;
    }

    private static void jlic(Object... arguments) {
        io.github.jlic.cli.Main.run(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    }

    private static Map<Path, ByteBuffer> contents(Path root) throws IOException {
        Map<Path, ByteBuffer> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!file.startsWith(root.resolve("_jlic"))) {
                    contents.put(root.relativize(file), ByteBuffer.wrap(Files.readAllBytes(file)));
                }
            }
        }
        return contents;
    }

    private static List<String> withoutTimes(Path report) throws IOException {
        return Files.readAllLines(report.resolve("images.csv")).stream()
                .map(line -> line.replaceFirst("(,[^,]*){2}$", ""))
                .toList();
    }
}
