package io.github.jlic.compressai.zoo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpServer;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.weights.Sha256;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZooTest {
    private static final byte[] CONTENT = new byte[200_000];
    private static final ZooModel MODEL = new ZooModel(
            "mbt2018",
            "mse",
            3,
            "mbt2018-3-" + HexFormat.of().formatHex(Sha256.start().digest(CONTENT), 0, 4) + ".pth.tar");

    private final AtomicInteger requests = new AtomicInteger();
    private HttpServer server;
    private Zoo zoo;

    @BeforeEach
    void startServer(@TempDir Path folder) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.start();
        zoo = new Zoo("http://127.0.0.1:" + server.getAddress().getPort() + "/models", folder.resolve("cache"));
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    @Test
    void downloadsOnceAndAgainAfterDamage() throws IOException {
        serve(CONTENT.length, CONTENT);
        assertThatThrownBy(() -> zoo.pulled(MODEL)).hasMessageContaining("jlic models pull mbt2018-mse-3");
        assertThat(requests).hasValue(0);

        List<Long> left = new ArrayList<>();
        Path file = zoo.pull(MODEL, (bytes, total) -> left.add(total - bytes));
        assertThat(file).hasBinaryContent(CONTENT).isEqualTo(zoo.pulled(MODEL));
        assertThat(left).hasSizeGreaterThan(1).endsWith(0L);
        zoo.pull(MODEL, (bytes, total) -> {});
        assertThat(requests).hasValue(1);

        Files.write(file, new byte[1]);
        assertThatThrownBy(() -> zoo.pulled(MODEL)).hasMessageContaining("is damaged");
        assertThat(zoo.pull(MODEL, (bytes, total) -> {})).hasBinaryContent(CONTENT);
    }

    @Test
    void refusesAnotherFile() {
        serve(3, new byte[3]);
        assertFails("its SHA-256 does not start with " + MODEL.hashPrefix());
    }

    @Test
    void refusesAFileThatIsTooLarge() {
        serve(1L << 31, new byte[3]);
        assertFails("larger than 1 GiB");
    }

    @Test
    void reportsAMissingFile() {
        assertFails("status 404");
    }

    @Test
    void reportsABrokenConnection() {
        serve(CONTENT.length, new byte[3]);
        assertFails("cannot download");
    }

    @Test
    void listsThePublishedModels() throws IOException {
        Path published = SharedData.path("reference/published/zoo.json");
        assertThat(ZooModel.all()).containsExactly(new Gson().fromJson(Files.readString(published), ZooModel[].class));
        assertThat(ZooModel.named("mbt2018-mean-mse-1").orElseThrow().hashPrefix())
                .isEqualTo("e522738d");
    }

    private void assertFails(String cause) {
        assertThatThrownBy(() -> zoo.pull(MODEL, (bytes, total) -> {}))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining(cause);
        assertThat(zoo.cache()).isEmptyDirectory();
    }

    private void serve(long announced, byte[] body) {
        server.createContext("/models/" + MODEL.file(), exchange -> {
            requests.incrementAndGet();
            exchange.sendResponseHeaders(200, announced);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(body);
                out.flush();
            }
        });
    }
}
