package io.github.jlic.bench.codecs;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.bench.codecs.FixedRateCurves.Trial;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixedRateCurvesTest {
    /** A model is written as architecture:name:bytes. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a:low:100 a:high:150 b:other:200|[[low, high], [other]]",
                "a:run1:100 a:run2:104|[[run1], [run2]]",
                "a:q1:100 a:q2:150 a:mine:148|[[q1, q2], [mine]]",
                "a:mse-1:100 a:ms-ssim-1:75 a:mse-2:170 a:ms-ssim-2:130|[[mse-1, mse-2], [ms-ssim-1, ms-ssim-2]]"
            })
    void aCurveHasOneArchitectureAndNoRateTwice(String models, String curves) {
        List<Trial<String>> trials = Stream.of(models.split(" "))
                .map(model -> model.split(":", -1))
                .map(parts -> new Trial<>(parts[1], parts[0], parts[1], Integer.parseInt(parts[2])))
                .toList();
        assertThat(FixedRateCurves.join(trials)).hasToString(curves);
    }
}
