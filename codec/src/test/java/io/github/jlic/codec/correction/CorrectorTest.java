package io.github.jlic.codec.correction;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.codec.TestPictures;
import io.github.jlic.codec.format.SampleMapping;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.models.coding.Quality;
import io.github.jlic.models.coding.Region;
import io.github.jlic.parallel.Workers;
import java.awt.Rectangle;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CorrectorTest {
    private static final Workers WORKERS = new Workers(2);

    @Test
    void boundsEveryWindowWithRoomForAnotherCpu() {
        Random random = new Random(10);
        for (int round = 0; round < 60; round++) {
            int width = 1 + random.nextInt(round % 2 == 0 ? 300 : 80);
            int height = 1 + random.nextInt(140);
            PictureLayout layout =
                    new PictureLayout(width, height, random.nextBoolean(), false, random.nextBoolean() ? 8 : 16);
            Rectangle damage = new Rectangle(
                    random.nextInt(width), random.nextInt(height), random.nextInt(100), random.nextInt(100));
            Picture original = TestPictures.noise(layout);
            int[] samples = TestPictures.samples(original);
            int flips = random.nextInt(layout.maxSample() + 1);
            Picture decoded = TestPictures.paint(
                    layout,
                    (x, y, channel) -> samples[(y * width + x) * layout.channels() + channel]
                            ^ (damage.contains(x, y) ? flips : 1));
            double limit = Quality.step(round % 3 == 0 ? 99.99 : random.nextInt(100)) / 2;

            Corrector.find(original, decoded, limit, SampleMapping.plain(original.layout()), Optional.empty(), WORKERS)
                    .ifPresent(found -> found.apply(layout, new Region(0, 0, width, height), decoded, WORKERS));

            assertThat(TestPictures.worstWindow(original, decoded, 64, 1)).isLessThanOrEqualTo(limit);
        }
    }

    @Test
    void isCodedOnlyWhereNeeded() {
        PictureLayout layout = PictureLayout.rgb(600, 100);
        Picture original = TestPictures.paint(layout, (x, y, channel) -> 100);
        Picture close = TestPictures.paint(layout, (x, y, channel) -> 103);
        Picture spotted = TestPictures.paint(layout, (x, y, channel) -> x / 16 == 20 && y / 16 == 2 ? 200 : 103);

        assertThat(Corrector.find(
                        original, close, 6, SampleMapping.plain(original.layout()), Optional.empty(), WORKERS))
                .isEmpty();
        assertThat(Corrector.find(
                                original, spotted, 6, SampleMapping.plain(original.layout()), Optional.empty(), WORKERS)
                        .orElseThrow()
                        .layer()
                        .streams())
                .map(stream -> stream.hasRemaining() && stream.remaining() < 100)
                .containsExactly(false, true, false);
    }
}
