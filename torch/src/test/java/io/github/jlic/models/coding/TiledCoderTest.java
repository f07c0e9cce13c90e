package io.github.jlic.models.coding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jlic.entropy.CorruptStreamException;
import io.github.jlic.models.Conditions;
import io.github.jlic.models.Model;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.parallel.Workers;
import io.github.jlic.testing.Differences;
import io.github.jlic.torch.TorchBackend;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TiledCoderTest {
    private static final double STEP = 40;
    private static final RgbSink NOWHERE = (region, rgb) -> {};

    private static Model model;
    private static TiledCoder coder;

    @BeforeAll
    static void load() throws ModelException {
        model = Model.load(ModelFile.builtIn());
        coder = new TiledCoder(model, new Workers(2));
    }

    @AfterAll
    static void close() {
        model.close();
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "16, 16", "17, 1", "1, 49", "65, 63", "700, 20", "30, 1400", "660, 650"})
    void theDecoderGetsWhatTheEncoderSaw(int width, int height) throws IOException {
        TestPicture original = TestPicture.photo(width, height);
        TestPicture expected = new TestPicture(width, height);

        List<ByteBuffer> streams = encode(original, expected);

        assertThat(Differences.largest(decode(original, streams, original.whole()).rgb, expected.rgb))
                .isLessThan(0.01f);
        assertThat(expected.psnr(original)).isGreaterThan(30);
    }

    @ParameterizedTest
    @ValueSource(doubles = {16, 150})
    void aDraftIsWellWithinItsMargin(double step) throws IOException {
        Random random = new Random(1);
        TestPicture photo = TestPicture.photo(64, 64);
        for (IntToDoubleFunction sample : List.<IntToDoubleFunction>of(
                i -> photo.rgb[i], i -> 255, i -> 0, i -> 255 * random.nextInt(2), i -> i / 15 % 2 * 255)) {
            TestPicture original = new TestPicture(64, 64);
            IntStream.range(0, original.rgb.length).forEach(i -> original.rgb[i] = (float) sample.applyAsDouble(i));
            TestPicture exact = new TestPicture(64, 64);
            TestPicture draft = new TestPicture(64, 64);

            coder.encode(new TileGrid(64, 64), original, new Settings(false, step), new Reconstruction(exact, false));
            coder.encode(new TileGrid(64, 64), original, new Settings(false, step), new Reconstruction(draft, true));

            // Far past the bound, as on noise, a draft need only be past it too.
            if (draft.rms(original) <= step / 2) {
                assertThat(draft.rms(exact)).isLessThan(Reconstruction.DRAFT_ERROR * 0.75);
            } else {
                assertThat(exact.rms(original)).isGreaterThan(step / 2 - Reconstruction.DRAFT_ERROR);
            }
        }
    }

    @Test
    void tilesCoverThePictureOnce() {
        for (int side = 1; side < 5000; side += 37) {
            TileGrid grid = new TileGrid(side, 5001 - side, TileGrid.MIN_SIDE + side % 57);
            List<Region> tiles = grid.tiles().stream().map(grid::pixels).toList();
            assertThat(tiles).hasSize(grid.count());
            assertThat(tiles).noneMatch(Region::isEmpty);
            assertThat(tiles.stream()
                            .mapToInt(tile -> tile.width() * tile.height())
                            .sum())
                    .isEqualTo(side * (5001 - side));
        }
    }

    @Test
    void tilesLeaveNoSeams() throws IOException {
        TestPicture original = TestPicture.photo(1000, 160);
        TestPicture tiled = new TestPicture(1000, 160);
        List<ByteBuffer> streams = encode(original, tiled);
        TileGrid grid = new TileGrid(1000, 160);
        TileNetwork network = new TileNetwork(model, grid, Conditions.of(false, STEP), false);
        List<LatentTile> latents = IntStream.range(0, streams.size())
                .mapToObj(i -> network.decode(grid.tiles().get(i), streams.get(i)))
                .toList();

        TestPicture inOnePiece = new TestPicture(1000, 160);
        network.synthesise(grid.latent(), latents, grid.picture(), inOnePiece);

        assertThat(latents).hasSizeGreaterThan(1);
        assertThat(Differences.largest(tiled.rgb, inOnePiece.rgb)).isLessThan(1f);
    }

    @Test
    void aRegionNeedsOnlyTheStreamsAroundIt() throws IOException {
        TestPicture original = TestPicture.photo(2500, 40);
        TestPicture expected = new TestPicture(2500, 40);
        List<ByteBuffer> streams = new ArrayList<>(encode(original, expected));
        streams.set(streams.size() - 1, ByteBuffer.allocate(0));
        Region region = new Region(590, 7, 100, 20);

        assertThat(Differences.largest(decode(original, streams, region).read(region), expected.read(region)))
                .isLessThan(0.01f);
        assertThatThrownBy(() -> decode(original, streams, original.whole()))
                .isInstanceOf(CorruptStreamException.class);
    }

    @Test
    void hundredsOfCallsLeaveNoTensorBehindEvenWhenTheyFail() throws IOException {
        TestPicture original = TestPicture.photo(40, 40);
        encode(original, NOWHERE);
        int before = TorchBackend.liveTensors();

        IntStream.range(0, 100).parallel().forEach(call -> {
            List<ByteBuffer> streams = encode(original, NOWHERE);
            decode(original, streams, original.whole());
            streams.get(0).put(3, (byte) ~streams.get(0).get(3));
            assertThatThrownBy(() -> decode(original, streams, original.whole()))
                    .isInstanceOf(CorruptStreamException.class);
        });
        Model.load(model.file()).close();

        assertThat(TorchBackend.liveTensors()).isEqualTo(before);
    }

    private static List<ByteBuffer> encode(TestPicture picture, RgbSink reconstruction) {
        return coder
                .encode(
                        new TileGrid(picture.width, picture.height),
                        picture,
                        new Settings(false, STEP),
                        new Reconstruction(reconstruction, false))
                .stream()
                .map(ByteBuffer::wrap)
                .toList();
    }

    private static TestPicture decode(TestPicture like, List<ByteBuffer> streams, Region wanted) {
        TestPicture decoded = new TestPicture(like.width, like.height);
        coder.decode(new TileGrid(like.width, like.height), Conditions.of(false, STEP), streams, wanted, decoded);
        return decoded;
    }
}
