package io.github.jlic.codec.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.github.jlic.codec.image.Metadata.Kind;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class MutationTest {
    private static final int ROUNDS = 150;

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "tif", "bmp", "pam", "gif", "webp"})
    void damagedFilesAreReadOrRefused(String extension) throws IOException {
        byte[] file = extension.matches("gif|webp")
                ? Tools.run("convert rose: -resize 20x20 -set comment hello", extension + ":-")
                : TestFiles.written(TestFiles.described(), ImageFormat.named(extension));
        Random random = new Random(1);
        int read = 0;
        for (int i = 0; i < ROUNDS; i++) {
            read += Oracles.readsOrRefuses(mutated(file, random)) ? 1 : 0;
        }
        assertThat(read).isBetween(1, ROUNDS - 1);
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void damagedBlocksCanBeCroppedAndWritten(Kind kind) {
        byte[] block = TestFiles.described().metadata().block(kind);
        Random random = new Random(2);
        for (int i = 0; i < ROUNDS / 3; i++) {
            assertThatNoException().isThrownBy(() -> Oracles.survivesBlock(kind, mutated(block, random)));
        }
    }

    private static byte[] mutated(byte[] original, Random random) {
        byte[] bytes = original.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int at = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, 200));
            bytes[at] = (byte) new int[] {0, 0x7F, 0xFF, bytes[at] + 1, random.nextInt()}[random.nextInt(5)];
        }
        return random.nextInt(8) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }
}
