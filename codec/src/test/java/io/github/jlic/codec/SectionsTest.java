package io.github.jlic.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.JlicException.Reason;
import io.github.jlic.codec.format.Content;
import io.github.jlic.codec.format.JlicFile;
import io.github.jlic.codec.image.Metadata;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.quality.Ssimulacra2;
import io.github.jlic.models.BuiltInModel;
import io.github.jlic.parallel.Workers;
import java.awt.Rectangle;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/** The room that format version 2 leaves, and the models that it finds. */
class SectionsTest extends WithCodec {
    private static final Picture PICTURE = TestPictures.photo(100, 80);

    /** Magic, version, flags and two sizes under 128. */
    private static final int HEADER_BYTES = 6;

    @Test
    void anUnknownSectionIsPassedOverUnlessItMustBeUnderstood() throws IOException {
        byte[] file = JLIC.encode(PICTURE, EncodeOptions.lossless());
        assertThat(TestPictures.largestDifference(PICTURE, JLIC.decodePicture(with(file, 30 << 2, 2, 7, 7))))
                .isZero();
        assertFails(Reason.VERSION, "section of kind 30", () -> JLIC.decode(with(file, (30 << 2) | 1, 2, 7, 7)));
        assertThat(JlicInfo.read(with(file, 1 << 2, 3, 99, 1, 7)).metadata()).isEqualTo(Metadata.NONE);
        assertFails(Reason.VERSION, "metadata of kind 99", () -> JLIC.decode(with(file, (1 << 2) | 1, 3, 99, 1, 7)));
        assertFails(Reason.CORRUPT, "do not go together", () -> JLIC.decode(with(file, (6 << 2) | 1, 1, 7)));
    }

    @Test
    void eachTuneWinsByItsOwnMeasureAndIsRecorded() throws IOException {
        Picture photo = TestPictures.photo(256, 256);
        byte[] look = JLIC.encode(photo, EncodeOptions.size(4000));
        byte[] psnr = JLIC.encode(photo, EncodeOptions.size(4000).withTune(Tune.PSNR));

        assertThat(JlicInfo.read(look).tune()).contains(Tune.LOOK);
        assertThat(JlicInfo.read(psnr).tune()).contains(Tune.PSNR);
        assertThat(TestPictures.psnr(photo, JLIC.decodePicture(psnr)))
                .isGreaterThan(TestPictures.psnr(photo, JLIC.decodePicture(look)));
        assertThat(score(photo, look)).isGreaterThan(score(photo, psnr) + 2);
    }

    @Test
    void aSearchForTheEyeRaisesTheScoreOfASize() throws IOException {
        Picture photo = TestPictures.photo(160, 128);
        assertThat(score(photo, JLIC.encode(photo, EncodeOptions.size(1500).withEffort(2))))
                .isGreaterThan(score(photo, JLIC.encode(photo, EncodeOptions.size(1500))));
    }

    @Test
    void everyBuiltInModelIsFoundByTheIdInItsFiles() throws IOException {
        for (BuiltInModel model : BuiltInModel.all()) {
            assertThat(model.id()).isEqualTo(model.read().ids());
            try (Jlic own = Jlic.builder().model(model.name()).open()) {
                byte[] file = own.encode(PICTURE, EncodeOptions.DEFAULT);
                assertThat(TestPictures.psnr(PICTURE, JLIC.decodePicture(file))).isGreaterThan(30);
            }
        }
    }

    @Test
    void detailAndRegionsAgree() throws IOException {
        Picture photo = TestPictures.photo(300, 270);
        byte[] file = JLIC.encode(photo, EncodeOptions.psnr(48));
        assertThat(((Content.Learned) JlicFile.parse(file).content()).detail()).isPresent();
        assertThat(TestPictures.largestDifference(
                        JLIC.decodePicture(file).crop(245, 250, 30, 15),
                        JLIC.decodePicture(file, new Rectangle(245, 250, 30, 15))))
                .isLessThanOrEqualTo(1);
    }

    private static double score(Picture original, byte[] file) throws IOException {
        return Ssimulacra2.score(original, JLIC.decodePicture(file), new Workers(1))
                .orElseThrow();
    }

    /** With more bytes in front of the first section. */
    private static byte[] with(byte[] file, int... section) {
        ByteBuffer longer = ByteBuffer.allocate(file.length + section.length).put(file, 0, HEADER_BYTES);
        IntStream.of(section).forEach(value -> longer.put((byte) value));
        longer.put(file, HEADER_BYTES, file.length - HEADER_BYTES - Integer.BYTES);
        CRC32 crc = new CRC32();
        crc.update(longer.array(), 0, longer.position());
        return longer.putInt((int) crc.getValue()).array();
    }
}
