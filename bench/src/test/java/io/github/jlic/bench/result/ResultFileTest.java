package io.github.jlic.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import io.github.jlic.codec.quality.Metric;
import io.github.jlic.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultFileTest {
    @TempDir
    Path folder;

    @Test
    void readsEveryPublishedCurveUnderItsOwnName() throws IOException {
        List<Result> results;
        try (Stream<Path> files = Files.list(SharedData.path("reference/published/kodak"))) {
            results = ResultFile.append(List.of(), files.toList());
        }
        assertThat(results).hasSize(38).extracting(Result::name).doesNotHaveDuplicates();
        assertThat(results).extracting(Result::name).contains("VTM", "paper-elic2022_mse");
        assertThat(results)
                .allMatch(result -> Stream.of(Metric.values())
                        .anyMatch(metric -> result.means().points(metric).size() >= 6));
    }

    @Test
    void takesDecibelsShortKeysAndWhatPythonWritesForInfinity() throws IOException {
        Result result = ResultFile.read(file(
                "\uFEFF{'results': {'bpp': [2, 1], 'psnr': [Infinity, 30], 'ms-ssim-db-rgb': [20, 10], 'note': 'x'}}"));
        assertThat(result.name()).isEqualTo("mine");
        assertThat(result.means().points(Metric.PSNR_RGB)).containsExactly(new Sweep.Point(1, 1, 30, 30));
        assertThat(result.means().column("ms-ssim-rgb")).containsExactly(new double[] {0.99, 0.9}, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "``|not a result",
                "[1]|not a result",
                "{'results': {'bpp': [1, 2|schema (line 1 column",
                "{'results': {}}|no list \"bpp\"",
                "{'results': {'bpp': [1, 2], 'psnr-rgb': [30]}}|\"psnr-rgb\" has 1 values, but \"bpp\" has 2",
                "{'results': {'bpp': [0], 'psnr-rgb': [30]}}|above 0",
                "{'results': {'bpp': ['0,5'], 'psnr-rgb': [30]}}|must hold numbers",
                "{'results': {'bpp': [1], 'ms-ssim-rgb': [18]}}|exceeds 1"
            })
    void namesWhatIsWrong(String json, String message) throws IOException {
        Path file = file(json);
        assertThatIOException()
                .isThrownBy(() -> ResultFile.read(file))
                .withMessageContaining("mine.json")
                .withMessageContaining(message);
    }

    private Path file(String json) throws IOException {
        return Files.writeString(folder.resolve("mine.json"), json.replace('\'', '"'));
    }
}
