package io.github.jlic.cli;

import static io.github.jlic.cli.Run.jlic;
import static io.github.jlic.cli.Run.piped;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.models.weights.Safetensors;
import io.github.jlic.models.weights.Sha256;
import io.github.jlic.testing.ChildJvm;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompressAiCliTest {
    @TempDir
    Path folder;

    private static Path reference(String file) {
        return SharedData.path("reference/checkpoints/mbt2018/" + file);
    }

    private static Path checkpoint() {
        return reference("checkpoint.pth.tar");
    }

    private static Run with(Object model, Object... arguments) {
        return jlic(Stream.concat(Arrays.stream(arguments), Stream.of("--model", model, "--threads", 1))
                .toArray());
    }

    @Test
    void aCheckpointAndItsImportReadEachOthersFiles() throws IOException {
        Path imported = folder.resolve("m.safetensors");
        assertThat(jlic("import", checkpoint(), imported).succeeds().out()).contains("mbt2018 {\"N\":16,\"M\":20}");
        jlic("import", checkpoint(), imported).failsWith("--force");
        jlic("import", imported, imported, "--force").failsWith("is the input");
        Path floats = folder.resolve("floats.safetensors");
        jlic("import", imported, floats, "--floats-only").succeeds();
        assertThat(Safetensors.parse(Files.readAllBytes(floats)).tensors().keySet())
                .noneMatch(name -> name.startsWith("exact."));

        Path file = folder.resolve("odd.jlic");
        with(checkpoint(), "encode", reference("odd.png"), file).succeeds();
        assertThat(with(imported, "decode", file, "-").succeeds().bytes())
                .isEqualTo(with(floats, "decode", file, "-").succeeds().bytes());
        with(checkpoint(), "encode", reference("odd.png"), "-", "-q", 50).failsWith("rate");
    }

    @Test
    void writesAndReadsCompressAisFiles() throws IOException {
        Path pictures = Files.createDirectory(folder.resolve("in"));
        Files.copy(reference("even.png"), pictures.resolve("even.png"));
        Path coded = folder.resolve("coded");
        with(checkpoint(), "encode", pictures, coded, "--format", "compressai", "--label", "mse-6")
                .succeeds();
        assertThat(coded.resolve("even.bin")).hasSameBinaryContentAs(reference("even.bin"));

        Files.writeString(coded.resolve("other.bin"), "not a picture, whatever its name may suggest");
        with(checkpoint(), "decode", coded, folder.resolve("out")).succeeds();
        Picture whole = Pictures.read(folder.resolve("out/even.png"));
        byte[] file = Files.readAllBytes(reference("even.bin"));
        Run part = piped(file, "decode", "-", "--region", "9x8+30+20", "--model", checkpoint(), "--threads", 1);
        assertThat(Pictures.read(part.succeeds().bytes()).read(0, 0, 9, 8)).isEqualTo(whole.read(30, 20, 9, 8));

        file[file.length / 2] ^= 1;
        Path damaged = Files.write(folder.resolve("damaged.bin"), file);
        with(checkpoint(), "decode", damaged).failsWith("decoding went astray");
        assertThat(folder.resolve("damaged.png")).doesNotExist();
    }

    @Test
    void explainsOptionsThatDoNotFit() {
        Path picture = reference("odd.png");
        jlic("encode", picture, "-", "--format", "compressai").failsWith("needs one of CompressAI's models");
        jlic("encode", picture, "-", "--label", "mse-1").failsWith("--label needs --format compressai");
        with(checkpoint(), "encode", picture, "-", "--format", "compressai", "-q", 50)
                .failsWith("one rate");
        with(checkpoint(), "encode", picture, "-", "--format", "compressai", "--label", "best")
                .failsWith("mse-Q");
        with(checkpoint(), "encode", picture, folder.resolve("x.jlic"), "--format", "compressai")
                .failsWith("end it in .bin");
    }

    @Test
    void listsAndDescribesModels() {
        assertThat(jlic("models").succeeds().out())
                .contains("default", "mbt2018-mean-mse-8", "cheng2020-attn-ms-ssim-6");
        assertThat(jlic("models", "show", checkpoint()).succeeds().out())
                .contains("mbt2018", "fixed", "parameters", "kMAC/pixel");
        assertThat(jlic("models", "show", "default").succeeds().out()).contains("look and psnr", "kMAC/pixel");
    }

    @Test
    void aPulledModelDecodesTheFilesThatNameIt() throws Exception {
        byte[] weights = Files.readAllBytes(checkpoint());
        String name = "mbt2018-6-" + HexFormat.of().formatHex(Sha256.start().digest(weights), 0, 4) + ".pth.tar";
        // A list that comes first on the class path stands in for the real one.
        Path list = folder.resolve("classes/io/github/jlic/compressai/zoo/zoo.txt");
        Files.createDirectories(list.getParent());
        Files.writeString(list, "mbt2018 mse 6 " + name + "\n");
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/" + name, exchange -> {
            exchange.sendResponseHeaders(200, weights.length);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(weights);
            }
        });
        ChildJvm jvm = new ChildJvm(
                List.of("-Xbootclasspath/a:" + folder.resolve("classes")),
                Map.of(
                        "JLIC_ZOO",
                        "http://127.0.0.1:" + server.getAddress().getPort(),
                        "XDG_CACHE_HOME",
                        folder.toString()));
        server.start();
        try {
            assertThat(jvm.run(Main.class, "models", "pull", "mbt2018-mse-6")).contains(weights.length + " bytes");
        } finally {
            server.stop(0);
        }
        assertThat(folder.resolve("jlic/models/" + name)).hasBinaryContent(weights);
        Path decoded = folder.resolve("even.png");
        jvm.run(Main.class, "decode", reference("even.bin").toString(), decoded.toString(), "--threads", "1");
        assertThat(Pictures.read(decoded).width()).isEqualTo(192);
    }
}
