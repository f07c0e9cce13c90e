package io.github.jlic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java in the manual compiles. */
class SnippetsTest {
    private static final Pattern SNIPPET = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

    /** A class with a snippet in it. Its fields are what snippets take for granted. */
    static String around(String name, String snippet) {
        return """
            import io.github.jlic.codec.*;
            import io.github.jlic.codec.compressai.*;
            import io.github.jlic.codec.image.*;
            import io.github.jlic.entropy.*;
            import io.github.jlic.models.ModelFile;
            import java.awt.Rectangle;
            import java.awt.image.BufferedImage;
            import java.io.File;
            import java.nio.file.Path;
            import java.util.List;
            import javax.imageio.ImageIO;

            public class %s {
                static Jlic jlic;
                static BufferedImage image;
                static byte[] file;

                public static void run(Jlic opened, BufferedImage given, byte[] encoded) throws Exception {
                    jlic = opened;
                    image = given;
                    file = encoded;
            %s
                }
            }
            """.formatted(name, snippet);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"README.md", "docs/library.md", "docs/images.md", "docs/entropy-coding.md", "docs/compressai.md"
            })
    void compile(String page, @TempDir Path folder) throws IOException {
        List<String> snippets = SNIPPET.matcher(Files.readString(Path.of(System.getProperty("jlic.root"), page)))
                .results()
                .map(match -> match.group(1))
                .toList();

        assertThat(snippets).isNotEmpty();
        for (String snippet : snippets) {
            Path source = Files.writeString(folder.resolve("Snippet.java"), around("Snippet", snippet));
            var messages = new ByteArrayOutputStream();
            int status =
                    ToolProvider.getSystemJavaCompiler().run(null, messages, messages, "-proc:none", source.toString());
            assertThat(status).as("%s", messages).isZero();
        }
    }
}
