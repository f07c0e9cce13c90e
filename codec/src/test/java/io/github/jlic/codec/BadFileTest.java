package io.github.jlic.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.format.MetadataBlock;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.Layer;
import io.github.jlic.models.ModelFile;
import java.awt.Rectangle;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BadFileTest extends WithCodec {
    @Test
    void namesEmptyForeignAndNewerFiles() throws IOException {
        assertFails(Reason.NOT_JLIC, "empty", () -> JLIC.decode(new byte[0]));
        assertFails(Reason.NOT_JLIC, "not a .jlic", () -> JlicInfo.read(ConformanceTest.FOLDER.resolve("v1/rgb.png")));
        byte[] newer = conformance("rgb");
        newer[2] = 3;
        assertFails(Reason.VERSION, "version 3", () -> JLIC.decode(newer));
    }

    @Test
    void leavesAnEndlessForeignStreamUnread() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 0;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return length;
            }
        };
        assertFails(Reason.NOT_JLIC, "not a .jlic", () -> JLIC.decode(endless));
    }

    @ParameterizedTest
    @CsvSource({"palette, 1", "learned-everything, 1", "palette, 2", "learned-everything, 2"})
    void noticesEveryCutAndEveryFlippedBit(String name, int version) throws IOException {
        byte[] file = version == 1
                ? conformance(name)
                : JLIC.encode(JLIC.decodePicture(conformance(name)), EncodeOptions.DEFAULT);
        for (int length = 2; length < file.length; length++) {
            byte[] cut = Arrays.copyOf(file, length);
            assertFails(Reason.TRUNCATED, "truncated", () -> JLIC.decode(cut));
        }
        for (int i = 0; i < file.length; i++) {
            byte[] flipped = file.clone();
            flipped[i] ^= (byte) (1 << (i % 8));
            assertThatThrownBy(() -> JLIC.decode(flipped)).isInstanceOf(JlicException.class);
        }
        assertFails(Reason.CORRUPT, "2 bytes follow", () -> JLIC.decode(Arrays.copyOf(file, file.length + 2)));
        file[file.length - 9] ^= 1;
        assertFails(Reason.CORRUPT, "checksum", () -> JLIC.decode(file));
    }

    @Test
    void refusesAHeaderThatClaimsTooMuch() throws IOException {
        for (String name : List.of("rgb", "learned")) {
            Content content = JlicFile.parse(conformance(name)).content();
            assertFails(Reason.CORRUPT, "damaged", () -> JLIC.decode(withSize(20_000, 20_000, content)));
            assertFails(Reason.TOO_LARGE, "limit", () -> JLIC.decode(withSize(30_000, 30_000, content)));
            assertFails(Reason.TOO_LARGE, "limit", () -> JLIC.decode(withSize(Integer.MAX_VALUE, 1, content)));
        }
        assertFails(
                Reason.TOO_LARGE,
                "limit",
                () -> JLIC.encode(Picture.blank(PictureLayout.rgb(1_000_001, 1)), EncodeOptions.DEFAULT));
    }

    @Test
    void aRegionOfAPicturePastTheLimitsCanBeRead() throws IOException {
        PictureLayout tile = new PictureLayout(1024, 1024, false, true, 16);
        byte[] flat = JLIC.encode(TestPictures.paint(tile, (x, y, channel) -> 7), EncodeOptions.lossless());
        ByteBuffer stream = ((Content.Lossless) JlicFile.parse(flat).content())
                .layer()
                .streams()
                .get(0);
        Content content = new Content.Lossless(new Layer(1024, Collections.nCopies(21 * 21, stream)));
        byte[] huge = new JlicFile(tile.withSize(21 * 1024, 21 * 1024), List.of(), content).toBytes();

        assertFails(Reason.TOO_LARGE, "heap", () -> JLIC.decode(huge));
        try (Jlic limited = Jlic.builder().maxPixels(100).open()) {
            assertFails(Reason.TOO_LARGE, "limit of 100 pixels", () -> limited.decode(flat));
            Picture region = limited.decodePicture(huge, new Rectangle(20_475, 20_475, 10, 10));
            assertThat(TestPictures.samples(region)).hasSize(400).containsOnly(7);
        }
    }

    @Test
    void refusesMetadataThatInflatesPastItsLength() throws IOException {
        JlicFile file = JlicFile.parse(conformance("rgb"));
        MetadataBlock block = MetadataBlock.pack(Metadata.NONE.with(Metadata.Kind.XMP, new byte[100_000]))
                .get(0);
        MetadataBlock lying = new MetadataBlock(block.kind(), 1000, block.stored());
        byte[] bytes = new JlicFile(file.layout(), List.of(lying), file.content()).toBytes();
        assertFails(Reason.CORRUPT, "XMP", () -> JLIC.decode(bytes));
    }

    private static Jlic withSmallModel;

    @BeforeAll
    static void openSmallModel() throws IOException {
        withSmallModel = Jlic.builder()
                .model(ModelFile.read(ConformanceTest.FOLDER.resolve("v2/model.safetensors")))
                .threads(1)
                .open();
    }

    @AfterAll
    static void closeSmallModel() {
        withSmallModel.close();
    }

    /** Pass {@code -Djlic.fuzz=N} for N times the rounds. */
    @ParameterizedTest
    @MethodSource("smallFiles")
    void mutationsWithValidChecksumsGiveOnlyTypedErrors(Path path) throws IOException {
        byte[] file = Files.readAllBytes(path);
        Random random = new Random(file.length);
        int rounds = (JlicInfo.read(file).modelId().isPresent() ? 40 : 200) * Integer.getInteger("jlic.fuzz", 1);
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            byte[] mutant = mutate(file, random);
            try {
                assertThat(withSmallModel.decodePicture(mutant).layout())
                        .isEqualTo(JlicInfo.read(mutant).layout());
            } catch (JlicException e) {
                assertThat(e.getMessage()).doesNotContain("heap");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(rounds / 2);
    }

    static Stream<Path> smallFiles() throws IOException {
        return ConformanceTest.files().stream().filter(file -> file.toFile().length() < 5000);
    }

    private static byte[] mutate(byte[] file, Random random) {
        byte[] mutant = Arrays.copyOf(file, file.length + (random.nextInt(8) == 0 ? random.nextInt(9) - 4 : 0));
        int body = mutant.length - Integer.BYTES;
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int at = 3 + random.nextInt((random.nextBoolean() ? Math.min(32, body) : body) - 3);
            mutant[at] = (byte) (random.nextBoolean() ? random.nextInt() : mutant[at] ^ (1 << random.nextInt(8)));
        }
        CRC32 crc = new CRC32();
        crc.update(mutant, 0, body);
        return ByteBuffer.wrap(mutant).putInt(body, (int) crc.getValue()).array();
    }

    private static byte[] withSize(int width, int height, Content content) {
        return new JlicFile(PictureLayout.rgb(width, height), List.of(), content).toBytes();
    }

    private static byte[] conformance(String name) throws IOException {
        return Files.readAllBytes(ConformanceTest.FOLDER.resolve("v1/" + name + ".jlic"));
    }
}
