package io.github.jlic.codec.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @TempDir
    Path folder;

    @Test
    void aFailureLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        assertThatIOException()
                .isThrownBy(() -> AtomicFile.replace(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("disk full");
                }));
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("file");
    }

    @Test
    void createSparesAFileThatAppearsMeanwhile() {
        Path file = folder.resolve("file");
        assertThatExceptionOfType(FileAlreadyExistsException.class)
                .isThrownBy(() -> AtomicFile.create(file, out -> Files.writeString(file, "theirs")));
        assertThat(file).hasContent("theirs");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void replaceKeepsLinksAndPermissions() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);
        AtomicFile.replace(link, out -> out.write('n'));
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLimitHoldsFromBeforeTheFirstByte() throws IOException {
        Path file = folder.resolve("file");
        var ownerOnly = PosixFilePermissions.fromString("rw-------");
        AtomicFile.create(
                file,
                _ -> assertThat(Files.getPosixFilePermissions(
                                folder.toFile().listFiles()[0].toPath()))
                        .isEqualTo(ownerOnly),
                (_, _) -> ownerOnly);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(ownerOnly);

        var shared = PosixFilePermissions.fromString("rw-rw-rw-");
        AtomicFile.replace(Files.setPosixFilePermissions(file, shared), out -> out.write('n'));
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(shared);
    }
}
