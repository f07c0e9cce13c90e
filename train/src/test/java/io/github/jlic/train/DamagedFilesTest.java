package io.github.jlic.train;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.JlicException;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded damage to the headers and tensors of model files and checkpoints gives a message, or a model that works. */
class DamagedFilesTest {
    private static final Path FROZEN = Path.of(System.getProperty("jlic.root"), "conformance/v1");
    private static final int ROUNDS = 150;

    @ParameterizedTest
    @ValueSource(strings = {"trained.safetensors", "trained-fixed-rate.safetensors"})
    void aModelCodesOrIsRefused(String name) throws IOException {
        byte[] whole = Files.readAllBytes(FROZEN.resolve(name));
        Picture picture = Fixtures.photo().crop(200, 100, 72, 64);
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            try (Jlic jlic = Jlic.builder()
                    .model(ModelFile.parse(name, ByteBuffer.wrap(damaged(whole, random))))
                    .threads(1)
                    .open()) {
                assertThat(jlic.decodePicture(jlic.encode(picture, EncodeOptions.DEFAULT))
                                .layout())
                        .isEqualTo(picture.layout());
            } catch (ModelException | JlicException _) {
                refused++;
            }
        }
        assertThat(refused).isBetween(ROUNDS / 4, ROUNDS - 1);
    }

    @Test
    void aCheckpointIsReadOrRefused(@TempDir Path folder) throws IOException {
        byte[] whole = Files.readAllBytes(FROZEN.resolve("lapped-adam.checkpoint"));
        Random random = new Random(2);
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            try {
                assertThat(Checkpoint.read(Files.write(folder.resolve("damaged"), damaged(whole, random)))
                                .recipe())
                        .isNotNull();
            } catch (IOException _) {
                refused++;
            }
        }
        assertThat(refused).isBetween(ROUNDS / 10, ROUNDS - 1);
    }

    /** Most damage lands in the header, and keeps a digit a digit. */
    private static byte[] damaged(byte[] whole, Random random) {
        byte[] file = whole.clone();
        int header = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt();
        int at = random.nextInt(List.of(300, header, file.length).get(random.nextInt(3)));
        file[at] = (byte) (Character.isDigit(file[at]) ? '0' + random.nextInt(10) : random.nextInt());
        return file;
    }
}
