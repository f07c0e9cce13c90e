package io.github.jlic.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.batch.Errors;
import io.github.jlic.testing.ChildJvm;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlatformTest {
    private static final Path PHOTO = Path.of(System.getProperty("jlic.root"), "samples", "coffee.png");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"-Dos.name=FreeBSD", "-Dos.arch=riscv64"})
    void anUnsupportedOneIsNamedInOneLine(String property) throws Exception {
        Process process = new ChildJvm(List.of(property), Map.of())
                .command(
                        Main.class,
                        "encode",
                        "--engine=torch",
                        PHOTO.toString(),
                        folder.resolve("photo.jlic").toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .hasLineCount(1)
                .contains("cannot load PyTorch for", property.substring(property.indexOf('=') + 1));
        assertThat(process.waitFor()).isEqualTo(Errors.FAILED);
    }

    @Test
    void cudaNeedsItsBuild() {
        Run.jlic("encode", PHOTO, folder.resolve("photo.jlic"), "--device", "cuda")
                .failsWith("CUDA 12.8");
    }

    @Test
    void completionKnowsEveryCommandAndItsOptions() {
        assertThat(Run.jlic("completion").succeeds().out()).contains("--quality", "--from-scratch", "--anchor");
    }
}
