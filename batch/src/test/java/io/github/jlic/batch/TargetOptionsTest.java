package io.github.jlic.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TargetOptionsTest {
    @Test
    void readsDecimalAndBinaryUnits() {
        assertThat(Stream.of("20", "20k", "4.1MB", "2KiB").map(TargetOptions::bytes))
                .containsExactly(20L, 20_000L, 4_100_000L, 2048L);
    }
}
