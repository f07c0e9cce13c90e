package io.github.jlic.train.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.image.Pictures;
import io.github.jlic.train.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainingImagesTest {
    /** With pools of three images. */
    private static final long PIXELS_PER_TURN = 3_000_000;

    @TempDir
    Path folder;

    @Test
    void uselessFilesAreSkippedAndCounted() throws IOException {
        Fixtures.squares(folder, 4, 64);
        Files.writeString(folder.resolve("notes.txt"), "no picture");
        Pictures.write(Picture.blank(PictureLayout.rgb(80, 80)), folder.resolve("black.png"));
        Pictures.write(Fixtures.photo().crop(0, 0, 200, 63), folder.resolve("strip.png"));

        try (TrainingImages images = new TrainingImages(folder, null, 64, 100, 0)) {
            assertThat(images.pool(0)).hasSize(3);
            assertThat(images.heldOut()).hasSize(1);
            assertThat(images.skipped()).isEqualTo("1 unreadable, 1 too small, 1 flat");
        }
    }

    @Test
    void poolsTakeTurnsThroughAllButTheHeldOutImagesAndDependOnlyOnTheirTurn() throws IOException {
        Path zip = zip(Fixtures.squares(folder.resolve("squares"), 10, 64));
        try (TrainingImages images = new TrainingImages(zip, null, 64, 3, 5);
                TrainingImages resumed = new TrainingImages(zip, null, 64, 3, 5)) {
            List<Integer> seen = new ArrayList<>(fingerprints(images.heldOut()));
            for (int turn = 0; turn < 3; turn++) {
                seen.addAll(fingerprints(images.pool(turn * PIXELS_PER_TURN)));
            }

            assertThat(seen).hasSize(10).doesNotHaveDuplicates();
            assertThat(fingerprints(resumed.pool(2 * PIXELS_PER_TURN))).isEqualTo(seen.subList(7, 10));
        }
    }

    @Test
    void tooFewImagesAreAnErrorThatSaysWhy() throws IOException {
        Fixtures.squares(folder, 3, 40);

        assertThatThrownBy(() -> new TrainingImages(folder, null, 64, 100, 0))
                .hasMessageContaining("too few images")
                .hasMessageContaining("3 too small");
    }

    private Path zip(Path files) throws IOException {
        Path zip = folder.resolve("images.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip));
                var list = Files.newDirectoryStream(files)) {
            for (Path file : list) {
                out.putNextEntry(new ZipEntry(file.getFileName().toString()));
                Files.copy(file, out);
            }
        }
        return zip;
    }

    private static List<Integer> fingerprints(List<Picture> pictures) {
        return pictures.stream()
                .map(picture -> Arrays.hashCode(picture.read(0, 0, 64, 64)))
                .toList();
    }
}
