package io.github.jlic.bench.codecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.github.jlic.codec.Tune;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclarationsTest {
    private static final String VTM = """
            [vtm]
            install = "build it"
            settings = [37, 32.5, "low"]
            encode = ["my bin/enc", "-c", "{config}/intra.cfg", "-q", "{setting}", "{input}", "{encoded}"]
            decode = "dec   {encoded} {output}"
            """;

    @TempDir
    Path folder;

    @Test
    void pathsAreRelativeToTheFileHoweverItWasSaved() throws IOException {
        Declaration vtm = read("\uFEFF" + VTM.replace("\n", "\r\n"), "vtm");
        assertThat(vtm.settings()).containsExactly("37", "32.5", "low");
        assertThat(vtm.encode().words())
                .startsWith(folder.resolve("my bin/enc").toString(), "-c", folder + "/intra.cfg");
        assertThat(vtm.decode().words()).containsExactly("dec", "{encoded}", "{output}");
    }

    @Test
    void aBuiltInCodecKeepsTheKeysThatAreNotSet() throws IOException {
        Declaration avif = read("[avif]\nsettings = [30]", "avif");
        assertThat(avif.settings()).containsExactly("30");
        assertThat(avif.encode().toString()).contains("-s 6 -y 444");
    }

    @Test
    void aUsersCommandHoldsForBothTunesUnlessOneHasItsOwn() throws IOException {
        String mine = "[avif]\nencode = 'mine {setting} {input} {encoded}'\n";
        assertThat(read("", "avif", Tune.PSNR).encode().words()).contains("tune=psnr");
        assertThat(read("", "avif", Tune.LOOK).encode().words()).contains("tune=iq");
        assertThat(read(mine, "avif", Tune.LOOK).encode().program()).isEqualTo("mine");
        assertThat(read(mine, "avif", Tune.LOOK).fallback()).isEmpty();

        String both = mine + "[avif.look]\nencode = 'pretty {setting} {input} {encoded}'";
        assertThat(read(both, "avif", Tune.PSNR).encode().program()).isEqualTo("mine");
        assertThat(read(both, "avif", Tune.LOOK).encode().program()).isEqualTo("pretty");
    }

    @Test
    void aMissingProgramIsNamedWithHowToGetIt() throws IOException {
        var catalog = new Catalog(Optional.of(Files.writeString(folder.resolve("my.toml"), VTM)), Tune.PSNR);
        assertThat(catalog.installed()).startsWith("jlic", "jpeg", "png").doesNotContain("vtm");
        assertThat(catalog.missing()).anyMatch(line -> line.matches("vtm needs .*enc, .*\\(build it\\)"));
        assertThatIOException()
                .isThrownBy(() -> catalog.choose(List.of("vtm"), Models.DEFAULT))
                .withMessageContaining("build it");
        assertThatIOException()
                .isThrownBy(() -> catalog.choose(List.of("vvc"), Models.DEFAULT))
                .withMessageContaining("there are jlic, jpeg");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "[vtm]|[vtm|line 1",
                "[vtm]|``|must stand under",
                "[vtm]|[jpeg]|taken",
                "[vtm]|['../x']|letters, digits",
                "install|instal|unknown key instal",
                "[37, 32.5, \"low\"]|37|settings must be a list",
                "{setting}|{q}|unknown {q}",
                "{setting}|30|must use {setting}",
                "{output}|out.png|decode must use {output}",
                "{output}|> {output}|without a shell",
                "install|format|png, ppm or yuv",
                "install|timeout|whole number of seconds"
            })
    void namesWhatIsWrong(String right, String wrong, String message) {
        assertThatIOException()
                .isThrownBy(() -> read(VTM.replace(right, wrong), "vtm"))
                .withMessageContaining("my.toml")
                .withMessageContaining(message);
    }

    private Declaration read(String toml, String id) throws IOException {
        return read(toml, id, Tune.PSNR);
    }

    private Declaration read(String toml, String id, Tune tune) throws IOException {
        return Declarations.read(Optional.of(Files.writeString(folder.resolve("my.toml"), toml)), tune).stream()
                .filter(declared -> declared.id().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
