package io.github.jlic.codec.lossless;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jlic.codec.TestPictures;
import io.github.jlic.codec.TestPictures.Painter;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.codec.lossless.TileCoder.Mode;
import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.parallel.Workers;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TileCoderTest {
    @ParameterizedTest
    @EnumSource(names = "SOLID", mode = EnumSource.Mode.EXCLUDE)
    void everyModeIsExactOnAnyTile(Mode mode) {
        Random random = new Random(7);
        List<Painter> painters = List.of(
                (x, y, channel) -> random.nextInt(),
                (x, y, channel) -> -random.nextInt(2),
                (x, y, channel) -> -((x + y + channel) % 2),
                (x, y, channel) -> 17 * random.nextInt(16),
                (x, y, channel) -> 3 * x + y * y * channel + random.nextInt(3),
                (x, y, channel) -> x % 7 * 9973 * (y / 2 % 5 + channel));
        for (int round = 0; round < 300; round++) {
            Tile tile = tile(
                    1 + random.nextInt(40),
                    1 + random.nextInt(40),
                    1 + random.nextInt(4),
                    random.nextBoolean() ? 8 : 16,
                    painters.get(round % painters.size()));
            long[] original = tile.pixels.clone();
            byte[] stream = TileCoder.encode(tile, mode, Integer.MAX_VALUE).orElseThrow();
            assertThat(decode(stream, tile).pixels).isEqualTo(original);
        }
    }

    @Test
    void randomStreamsAreRefused() {
        Random random = new Random(8);
        Tile shape = new Tile(20, 20, 3, 16);
        for (int round = 0; round < 2000; round++) {
            byte[] stream = new byte[10 + 2 * random.nextInt(2000)];
            random.nextBytes(stream);
            assertThatThrownBy(() -> decode(stream, shape)).isInstanceOf(CorruptStreamException.class);
        }
    }

    @Test
    void samplesScaledUpToSixteenBitsCostLittleMore() {
        int[] photo = TestPictures.samples(TestPictures.photo(128, 128));
        Painter plain = (x, y, channel) -> photo[3 * (128 * y + x) + channel];
        int eight = TileCoder.encode(tile(128, 128, 3, 8, plain)).length;
        assertThat(TileCoder.encode(tile(128, 128, 3, 16, (x, y, channel) -> 257 * plain.sample(x, y, channel))))
                .hasSizeLessThan(eight * 102 / 100);
    }

    @Test
    void aRepeatedPatternCostsLittleMoreThanItself() {
        int[] bits = new Random(9).ints(16 * 16, 0, 2).toArray();
        assertThat(TileCoder.encode(tile(500, 500, 1, 8, (x, y, channel) -> -bits[y % 16 * 16 + x % 16])))
                .hasSizeLessThan(200);
    }

    @Test
    void aBudgetIsKeptToTheByte() {
        Picture picture = TestPictures.photo(300, 100);
        LosslessCoder coder = new LosslessCoder(new Workers(2), 0);
        Layer layer = coder.encode(picture, Long.MAX_VALUE, share -> {}).orElseThrow();
        int size = layer.streams().stream().mapToInt(ByteBuffer::remaining).sum();
        assertThat(coder.encode(picture, size, share -> {})).hasValue(layer);
        assertThat(coder.encode(picture, size - 1, share -> {})).isEmpty();
    }

    @Test
    void photographsDoNotLookCheap() {
        for (boolean grey : new boolean[] {false, true}) {
            PictureLayout layout = new PictureLayout(300, 200, grey, false, 8);
            LosslessCoder coder = new LosslessCoder(new Workers(1), 0);
            assertThat(coder.looksCheap(TestPictures.photo(layout))).isFalse();
            assertThat(coder.looksCheap(TestPictures.text(layout))).isTrue();
        }
    }

    private static Tile decode(byte[] stream, Tile shape) {
        return TileCoder.decode(ByteBuffer.wrap(stream), shape.width, shape.height, shape.channels, shape.depth);
    }

    private static Tile tile(int width, int height, int channels, int depth, Painter painter) {
        Tile tile = new Tile(width, height, channels, depth);
        int[] row = new int[width];
        for (int i = 0; i < height * channels; i++) {
            int y = i / channels;
            int channel = i % channels;
            Arrays.setAll(row, x -> painter.sample(x, y, channel) & tile.maxSample());
            tile.setRow(channel, y, row);
        }
        return tile;
    }
}
