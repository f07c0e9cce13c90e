package io.github.jlic.spark;

import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.github.jlic.batch.Audience;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.image.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Hadoop needs winutils there")
class AssignmentTest {
    @TempDir
    Path folder;

    /** The first is opened to be converted, and the second to be recognised. */
    @ParameterizedTest
    @ValueSource(strings = {"picture.png", "picture"})
    void aPassingReadErrorFailsTheTaskAndTheNextAttemptSucceeds(String name) throws IOException {
        picture(name);
        Assignment assignment = encoding("store");
        ObjectStore.TIMEOUTS_TO_COME.set(1);

        assertThatIOException().isThrownBy(() -> process(assignment, name)).withMessageContaining("timed out");

        assertThat(process(assignment, name).failures()).isEmpty();
        assertThat(folder.resolve("out/picture.jlic")).isNotEmptyFile();
    }

    @ParameterizedTest
    @ValueSource(strings = {"forbidden.png", "forbidden", "vanished.png", "broken.png"})
    void aLastingFaultIsRecorded(String name) throws IOException {
        picture("forbidden.png");
        picture("forbidden");
        Files.writeString(folder.resolve("in/broken.png"), "no picture");

        assertThat(process(encoding("store"), name).failures())
                .extracting(Tally.Failure::file)
                .containsExactly(name);
    }

    @Test
    void theSlowerOfTwoAttemptsLeavesTheOutputOfTheQuicker() throws IOException {
        picture("picture.png");
        Folder out = encoding("store").out();

        out.replace("file", new byte[] {'1'});
        out.create("file", new byte[] {'2'}, Audience.EVERYONE);

        assertThat(folder.resolve("out/file")).hasContent("1");
    }

    @Test
    void outputsAreAsPrivateAsTheirInputs() throws IOException {
        Files.setPosixFilePermissions(picture("closed/a b.png"), fromString("rw-------"));
        Files.setPosixFilePermissions(picture("open/a.png"), fromString("rw-r--r--"));
        Files.setPosixFilePermissions(folder.resolve("in/closed"), fromString("rwxr-x---"));
        Assignment assignment = encoding("file");

        process(assignment, "closed/a b.png");
        process(assignment, "open/a.png");

        assertThat(Files.getPosixFilePermissions(folder.resolve("out/closed/a b.jlic")))
                .isEqualTo(fromString("rw-------"));
        assertThat(Files.getPosixFilePermissions(folder.resolve("out/closed"))).isEqualTo(fromString("rwxr-x---"));
        assertThat(Files.getPosixFilePermissions(folder.resolve("out/open/a.jlic")))
                .isEqualTo(fromString("rw-r--r--"));
        assertThat(Files.getPosixFilePermissions(folder.resolve("out/" + Ledger.UNFINISHED)))
                .isEqualTo(fromString("rwx------"));
    }

    @Test
    void aNoteIsGivenOnceForAllItsInputs() {
        var output = new Work.Output(new byte[0], List.of("the gain map is not kept"));
        var one = new Tally();
        var other = new Tally();
        one.addWritten("b.jpg", output);
        other.addWritten("a.jpg", output);

        assertThat(one.add(other).notes()).containsExactly("a.jpg and 1 more: the gain map is not kept");
    }

    private Path picture(String name) throws IOException {
        Path png = folder.resolve("picture.png");
        Pictures.write(Picture.blank(PictureLayout.rgb(8, 8)), png);
        Path file = folder.resolve("in").resolve(name);
        Files.createDirectories(file.getParent());
        return Files.move(png, file);
    }

    private Assignment encoding(String scheme) throws IOException {
        var configuration = new Configuration();
        configuration.set("fs.store.impl", ObjectStore.class.getName());
        Folder in = Folder.at(scheme + "://" + folder.resolve("in"), () -> configuration);
        Folder out = Folder.at(scheme + "://" + folder.resolve("out"), () -> configuration);
        List<String> arguments = List.of("encode", "IN", "OUT", "-q", "100");
        String settings = Main.task(arguments).open().settings();
        new Ledger(out).begin(settings);
        return new Assignment(arguments, settings, in, out);
    }

    private static Tally process(Assignment assignment, String file) throws IOException {
        return assignment.process(
                new Tally(), new Tuple2<>(assignment.keyedByOutput(file)._1(), List.of(file)));
    }
}
