package io.github.jlic.cli;

import static io.github.jlic.cli.Run.jlic;
import static io.github.jlic.cli.Run.piped;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jlic.batch.Errors;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Metadata.Kind;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.testing.ChildJvm;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CliTest {
    @TempDir
    Path folder;

    private Path photo;
    private Path coded;

    @BeforeEach
    void writePhoto() throws IOException {
        photo = folder.resolve("photo.png");
        coded = folder.resolve("photo.jlic");
        Pictures.write(grainyRamp(PictureLayout.rgb(96, 64)), photo);
    }

    @Test
    void encodesBesideTheInputAndDecodes() throws IOException {
        assertThat(jlic("encode", photo).succeeds().out())
                .matches(".*photo.jlic: 96x64, " + Files.size(coded) + " bytes, [0-9.]+ bpp, [0-9.]+ s\\R");
        assertThat(jlic("decode", coded, folder.resolve("back.ppm")).succeeds().out())
                .contains("96x64, " + Files.size(folder.resolve("back.ppm")) + " bytes");
        int[] before = samples(photo);
        int[] after = samples(folder.resolve("back.ppm"));
        double squares = 0;
        for (int i = 0; i < before.length; i++) {
            squares += Math.pow(before[i] - after[i], 2);
        }
        assertThat(Math.sqrt(squares / before.length)).isBetween(0.5, 6.0);
        assertThat(Files.size(coded)).isLessThan(Files.size(photo) / 10);
    }

    @Test
    void meetsASizeOrSaysWhyNot() throws IOException {
        Pictures.write(
                Pictures.read(Path.of(System.getProperty("jlic.root"), "samples", "coffee.png"))
                        .crop(200, 100, 96, 64),
                photo);
        jlic("encode", photo, "--size", "1.1k").succeeds();
        assertThat(Files.size(coded)).isBetween(1078L, 1100L);
        assertThat(jlic("encode", photo, "-", "--bpp", 1).succeeds().bytes().length)
                .isBetween(752, 96 * 64 / 8);
        jlic("encode", photo, "-", "--size", 5).failsWith("bytes");
        jlic("encode", photo, "-", "--size", "big").failsWith("20k");
        jlic("encode", photo, "-", "--psnr", 40, "-q", 50).failsWith("only one of");
        jlic("encode", photo, "-", "--effort", 10).failsWith("0 to 9");
    }

    @Test
    void isLosslessThroughPipes() throws IOException {
        Run encode = piped(Files.readAllBytes(photo), "encode", "-", "-q", 100).succeeds();
        assertThat(encode.err()).contains("standard output: 96x64");
        byte[] back = piped(encode.bytes(), "decode", "-", "-", "--format", "pam")
                .succeeds()
                .bytes();
        assertThat(back).startsWith('P', '7');
        assertThat(Pictures.read(back).read(0, 0, 96, 64)).isEqualTo(samples(photo));
    }

    @Test
    void decodesARegion() throws IOException {
        jlic("encode", photo, "-q", 100).succeeds();
        Path part = folder.resolve("part.png");
        jlic("decode", coded, part, "--region", "20x10+5+7").succeeds();
        assertThat(samples(part)).isEqualTo(Pictures.read(photo).read(5, 7, 20, 10));
        jlic("decode", coded, "-", "--region", "20x10+90+0").failsWith("96x64");
        jlic("decode", coded, "-", "--region", "left").failsWith("WIDTHxHEIGHT+X+Y");
    }

    @Test
    void replacesOnlyWithForceAndNeverItsInput() throws IOException {
        Files.writeString(coded, "precious");
        jlic("encode", photo).failsWith("--force");
        assertThat(coded).hasContent("precious");
        jlic("encode", photo, "--force", "-q", 100).succeeds();
        jlic("decode", coded).failsWith("photo.png: exists already");
        jlic("decode", coded, coded, "--force", "--format", "png").failsWith("is the input");
        jlic("encode", photo, folder.resolve("other.png"), "--force").failsWith("name of an image");
    }

    @Test
    void namesTheCauseOfBadInputAndLeavesNoFile() throws IOException {
        jlic("encode", photo).succeeds();
        byte[] good = Files.readAllBytes(coded);
        byte[] flipped = good.clone();
        flipped[good.length / 2] ^= 1;
        Path out = folder.resolve("out.png");
        piped(new byte[0], "decode", "-", out).failsWith("empty");
        piped(Arrays.copyOf(good, good.length - 9), "decode", "-", out).failsWith("truncated");
        piped(flipped, "decode", "-", out).failsWith("checksum");
        jlic("decode", photo).failsWith("not a .jlic file");
        jlic("decode", coded, out, "--model", "nowhere").failsWith("nowhere not found");
        jlic("decode", coded, folder.resolve("out.webp")).failsWith("cannot write .webp");
        jlic("decode", coded, folder.resolve("missing/out.png")).failsWith("folder does not exist");
        jlic("decode", folder.resolve("line\nbreak.jlic")).failsWith("no such file");
        jlic("encode", coded, folder.resolve("twice.jlic")).failsWith("not a PNG");
        jlic("encode", photo, "-", "-q", 101).failsWith("0 to 100");
        jlic("encode", photo, "-", "-q", "NaN").failsWith("0 to 100");
        jlic("encode", photo, "-", "--threads", 0).failsWith("--threads");
        jlic("frobnicate").failsWith("--help");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("photo.png", "photo.jlic");
    }

    @Test
    void saysWhatAFormatCannotHold() throws IOException {
        Pictures.write(grainyRamp(new PictureLayout(8, 8, false, true, 8)), photo);
        jlic("encode", photo, "-q", 100).succeeds();
        jlic("decode", coded, folder.resolve("out.jpg")).failsWith("JPEG cannot hold transparency");
        Pictures.write(grainyRamp(new PictureLayout(8, 8, true, false, 16)), photo);
        jlic("encode", photo, "-f", "-q", 100).succeeds();
        assertThat(jlic("decode", coded, folder.resolve("out.jpg")).succeeds().err())
                .contains("8 bits");
    }

    @Test
    void offersAFrameOfAnAnimation() throws IOException {
        Path animation = SharedData.path("data/formats/gif/traffic_light.gif");
        jlic("encode", animation, coded).failsWith("--frame");
        jlic("encode", animation, coded, "--frame", 1, "-q", 100).succeeds();
        Picture frame = Pictures.read(animation, OptionalInt.of(1));
        assertThat(Pictures.read(jlic("decode", coded, "-").bytes()).read(0, 0, frame.width(), frame.height()))
                .isEqualTo(frame.read(0, 0, frame.width(), frame.height()));
    }

    @Test
    void keepsMetadataUnlessStripped() throws IOException {
        Metadata metadata = Pictures.read(SharedData.path("data/formats/icc/coast_display_p3.jpg"))
                .metadata()
                .with(Kind.XMP, "<x:xmpmeta/>".getBytes(UTF_8));
        Pictures.write(Pictures.read(photo).withMetadata(metadata), photo);
        jlic("encode", photo, "-q", 100).succeeds();
        assertThat(Pictures.read(jlic("decode", coded, "-").bytes()).metadata()).isEqualTo(metadata);
        jlic("encode", photo, "-f", "--strip", "-q", 100).succeeds();
        assertThat(Pictures.read(jlic("decode", coded, "-").bytes()).metadata().kinds())
                .containsExactly(Kind.ICC);
    }

    @Test
    void mirrorsAFolderAndGoesOnPastBadFiles() throws IOException {
        Path in = Files.createDirectories(folder.resolve("in/a")).getParent();
        for (String name : List.of("a/x.png", "@no extension", "twin.png", "twin.jpg")) {
            Files.copy(photo, in.resolve(name));
        }
        Files.writeString(in.resolve("broken.jpg"), "not a picture");
        Files.writeString(in.resolve("notes.txt"), "not a picture");
        Run run = jlic("encode", in, folder.resolve("out"));
        assertThat(run.status).isEqualTo(1);
        assertThat(run.err()).hasLineCount(2).contains("broken.jpg: not a PNG", "would share the output");
        assertThat(run.out()).contains("2 files", "3 failed", "1 of other kinds skipped");
        jlic("decode", folder.resolve("out"), folder.resolve("back")).succeeds();
        try (Stream<Path> files = Files.walk(folder.resolve("back"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .containsExactlyInAnyOrder(
                            folder.resolve("back/a/x.png"), folder.resolve("back/@no extension.png"));
        }
        jlic("decode", in).failsWith("no files to decode");
        jlic("encode", in, "-").failsWith("is a folder");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void outputsAreAsPrivateAsTheirInputs() throws IOException {
        Path in = Files.createDirectories(folder.resolve("in/closed/open"))
                .getParent()
                .getParent();
        Files.setPosixFilePermissions(in.resolve("closed"), fromString("rwx------"));
        Files.copy(photo, in.resolve("closed/open/public.png"));
        Files.setPosixFilePermissions(photo, fromString("rw-------"));
        Files.copy(photo, in.resolve("closed/open/private.png"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.setPosixFilePermissions(Files.createFile(coded), fromString("rw-r--r--"));
        Path back = folder.resolve("new/back");

        jlic("encode", photo, "-f", "-q", 100).succeeds();
        jlic("encode", in, folder.resolve("out"), "-q", 100).succeeds();
        jlic("decode", folder.resolve("out"), back).succeeds();

        assertThat(Files.getPosixFilePermissions(coded)).isEqualTo(fromString("rw-------"));
        for (String name : List.of("", "closed", "closed/open", "closed/open/public.png", "closed/open/private.png")) {
            assertThat(Files.getPosixFilePermissions(back.resolve(name)))
                    .as(name)
                    .isEqualTo(Files.getPosixFilePermissions(in.resolve(name)));
        }
    }

    @Test
    void refusesMorePixelsThanAllowed() {
        jlic("encode", photo, "-q", 100, "--max-pixels", 96 * 64 - 1).failsWith("limit of 6143");
        jlic("encode", photo, "-q", 100, "--max-pixels", 96 * 64).succeeds();
        jlic("decode", coded, "-", "--max-pixels", 96 * 64 - 1).failsWith("limit of 6143");
        jlic("decode", coded, "-", "--max-pixels", 0).failsWith("at least 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-", "/dev/stdout"})
    @EnabledOnOs(OS.LINUX)
    void writesNoPictureToATerminalThoughItsInputIsRedirected(String output) throws Exception {
        String command = ChildJvm.PLAIN.command(Main.class, "encode", "-", output, "-q", "100").command().stream()
                .map(word -> "'" + word + "'")
                .collect(Collectors.joining(" ", "", " < '" + photo + "'"));
        // script runs it in a pseudo-terminal.
        Process process = new ProcessBuilder("script", "-qec", command, "/dev/null").start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("is a terminal")
                .hasLineCount(1);
        assertThat(process.waitFor()).isOne();
    }

    @Test
    void describesAFileWithoutTheEngine() throws IOException, InterruptedException {
        jlic("encode", photo, "-q", 42).succeeds();
        assertThat(jlic("info", coded).succeeds().out()).contains("96x64", "8-bit RGB", "42");
        JsonObject json =
                JsonParser.parseString(jlic("info", coded, "--json").out()).getAsJsonObject();
        assertThat(json.get("bytes").getAsLong()).isEqualTo(Files.size(coded));
        assertThat(json.get("quality").getAsDouble()).isEqualTo(42);
        assertThat(new ChildJvm(List.of("-Xlog:class+load"), Map.of()).run(Main.class, "info", coded.toString()))
                .contains("96x64")
                .doesNotContain("ai.djl");
    }

    @Test
    void explainsAHeapThatIsTooSmall() throws IOException, InterruptedException {
        Pictures.write(Picture.blank(PictureLayout.rgb(4000, 3000)), photo);
        Process process = new ChildJvm(List.of("-Xmx32m"), Map.of())
                .command(Main.class, "encode", photo.toString(), "-q", "100")
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("-Xmx")
                .hasLineCount(1);
        assertThat(process.waitFor()).isEqualTo(1);
        assertThat(Errors.describe(new OutOfMemoryError())).contains("out of memory", "-Xmx");
    }

    @Test
    void convertsAFolderInAHeapThatHoldsOnePicture() throws IOException, InterruptedException {
        Pictures.write(Picture.blank(PictureLayout.rgb(3000, 2000)), photo);
        for (int i = 0; i < 3; i++) {
            Files.copy(photo, folder.resolve(i + ".png"));
        }
        assertThat(new ChildJvm(List.of("-Xmx50m", "-XX:+UseSerialGC"), Map.of())
                        .run(Main.class, "encode", folder.toString(), "-q", "100", "--threads", "2"))
                .contains("4 files");
    }

    @Test
    void helps() {
        assertThat(jlic("--help").succeeds().out()).contains("encode", "decode", "info");
        assertThat(jlic("encode", "--help").succeeds().out()).contains("--quality", "--force", "--threads");
        assertThat(jlic("--version").succeeds().out()).startsWith("jlic ");
        assertThat(jlic().status).isEqualTo(2);
    }

    private static int[] samples(Path file) throws IOException {
        Picture picture = Pictures.read(file);
        return picture.read(0, 0, picture.width(), picture.height());
    }

    private static Picture grainyRamp(PictureLayout layout) {
        Random random = new Random(3);
        int[] samples = new int[(int) layout.pixels() * layout.channels()];
        Arrays.setAll(samples, i -> {
            int pixel = i / layout.channels();
            return 40 + pixel % layout.width() + pixel / layout.width() + random.nextInt(6);
        });
        Picture picture = Picture.blank(layout);
        picture.write(0, 0, layout.width(), layout.height(), samples);
        return picture;
    }
}
