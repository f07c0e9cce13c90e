package io.github.jlic.datasets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetTest {
    private static final Map<String, String> FILES = Map.of("a.png", "first", "sub/b c.png", "second");

    @TempDir
    Path folder;

    @Test
    void folderIsRecursiveSortedAndSurvivesALinkToItself() throws IOException {
        Files.createDirectory(folder.resolve("sub"));
        for (var file : FILES.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        Files.createSymbolicLink(folder.resolve("sub/loop"), folder);
        assertThat(readAll(folder)).isEqualTo(FILES);
        assertThat(readAll(folder).keySet()).containsExactly("a.png", "sub/b c.png");
        assertThat(readAll(folder.resolve("a.png"))).isEqualTo(Map.of("a.png", "first"));
    }

    @Test
    void plainTar() throws IOException {
        assertThat(readAll(save(tar()))).isEqualTo(FILES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "xz", "zstd", "bzip2"})
    void compressedTarInTwoStreams(String compression) throws IOException {
        byte[] tar = tar();
        var file = new ByteArrayOutputStream();
        for (byte[] part : new byte[][] {Arrays.copyOf(tar, 700), Arrays.copyOfRange(tar, 700, tar.length)}) {
            try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(compression, file)) {
                out.write(part);
            }
        }
        assertThat(readAll(save(file.toByteArray()))).isEqualTo(FILES);

        Path cut = save(Arrays.copyOf(file.toByteArray(), file.size() - 3));
        assertThatIOException().isThrownBy(() -> readAll(cut)).withMessageContaining("damaged or cut short");
    }

    @Test
    void zipIsChecked() throws IOException {
        var file = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(file)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            zip.putNextEntry(new ZipEntry("sub/"));
            for (var entry : FILES.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        assertThat(readAll(save(file.toByteArray()))).isEqualTo(FILES);

        Path altered = save(file.toString(ISO_8859_1).replace("first", "fir5t").getBytes(ISO_8859_1));
        assertThatIOException().isThrownBy(() -> readAll(altered)).withMessageContaining("checksum");
        Path cut = save(Arrays.copyOf(file.toByteArray(), 60));
        assertThatIOException().isThrownBy(() -> readAll(cut)).withMessageContaining("damaged or cut short");
    }

    private static byte[] tar() throws IOException {
        var file = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(file)) {
            tar.putArchiveEntry(new TarArchiveEntry("./sub/"));
            tar.closeArchiveEntry();
            tar.putArchiveEntry(new TarArchiveEntry("./link", TarConstants.LF_SYMLINK));
            tar.closeArchiveEntry();
            for (var content : FILES.entrySet()) {
                var entry = new TarArchiveEntry("./" + content.getKey());
                entry.setSize(content.getValue().length());
                tar.putArchiveEntry(entry);
                tar.write(content.getValue().getBytes(UTF_8));
                tar.closeArchiveEntry();
            }
        }
        return file.toByteArray();
    }

    private Path save(byte[] content) throws IOException {
        return Files.write(Files.createTempFile(folder, "archive", ""), content);
    }

    private static Map<String, String> readAll(Path path) throws IOException {
        Map<String, String> files = new LinkedHashMap<>();
        try (Dataset dataset = Dataset.open(path)) {
            for (Entry entry = dataset.next(); entry != null; entry = dataset.next()) {
                files.put(entry.name(), new String(entry.read(), UTF_8));
            }
        }
        return files;
    }
}
