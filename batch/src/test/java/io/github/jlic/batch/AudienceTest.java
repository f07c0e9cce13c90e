package io.github.jlic.batch;

import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AudienceTest {
    @ParameterizedTest
    @CsvSource({
        "rw-------, staff, rw-------",
        "r--------, staff, rw-------",
        "rw-r-----, staff, rw-rw----",
        "rw-r-----, users, rw-------",
        "rw----r--, staff, rw----r--",
        "rw----r--, users, rw-------",
        "r--r--r--, users, rw-rw-r--"
    })
    void nobodyGainsAccess(String input, String outputGroup, String output) {
        assertThat(Audience.ofFile(fromString(input), "staff").limit(fromString("rw-rw-r--"), outputGroup))
                .isEqualTo(fromString(output));
    }
}
