package io.github.jlic.bench.codecs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildTest {
    interface PlugIn {}

    @TempDir
    Path folder;

    @Test
    void followsTheContentOfAPlugInsJarButNotItsDates() throws Exception {
        assertThat(build(1, 1_000_000_000_000L))
                .isEqualTo(build(1, 1_500_000_000_000L))
                .isNotEqualTo(build(2, 1_000_000_000_000L));
    }

    private String build(int helperCode, long time) throws Exception {
        Path jar = Files.createTempFile(folder, "plug-in", ".jar");
        String file = PlugIn.class.getName().replace('.', '/') + ".class";
        try (var zip = new ZipOutputStream(Files.newOutputStream(jar));
                InputStream code = PlugIn.class.getResourceAsStream("/" + file)) {
            zip.putNextEntry(new ZipEntry(file));
            code.transferTo(zip);
            var helper = new ZipEntry("Helper.class");
            helper.setTime(time);
            zip.putNextEntry(helper);
            zip.write(helperCode);
        }
        try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            return Build.of(loader.loadClass(PlugIn.class.getName()));
        }
    }
}
