package io.github.jlic.models.coding;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jlic.models.Conditions;
import io.github.jlic.models.Model;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.parallel.Workers;
import io.github.jlic.testing.Differences;
import io.github.jlic.torch.TorchBackend;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    private static final double STEP = 40;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void moreEffortCostsLessAndDecodesAsUsual(boolean trellis) throws IOException {
        int tensors = TorchBackend.liveTensors();
        // Two tiles, and padding on two sides.
        TestPicture original = TestPicture.photo(650, 40);
        try (Model model = Model.load(builtIn(trellis))) {
            TiledCoder coder = new TiledCoder(model, new Workers(1));
            double plain = cost(coder, original, 0);
            double quick = cost(coder, original, 1);
            double longer = cost(coder, original, 3);

            assertThat(quick).isLessThan(plain);
            assertThat(longer).isLessThan(quick).isLessThan(0.99 * plain);
        }
        assertThat(TorchBackend.liveTensors()).isEqualTo(tensors);
    }

    @Test
    void aTrellisCostsLessThanRounding() throws IOException {
        TestPicture original = TestPicture.photo(320, 240);
        try (Model trellis = Model.load(builtIn(true));
                Model rounding = Model.load(builtIn(false))) {
            assertThat(cost(new TiledCoder(trellis, new Workers(1)), original, 0))
                    .isLessThan(0.98 * cost(new TiledCoder(rounding, new Workers(1)), original, 0));
            assertThat(trellis.file().id()).isNotEqualTo(rounding.file().id());
        }
    }

    private static ModelFile builtIn(boolean trellis) throws IOException {
        ModelFile model = ModelFile.builtIn();
        Dimensions dimensions = model.dimensions().with(Dimensions.parse("{\"trellis\": " + trellis + "}"));
        return ModelFile.of("switched", model.architecture(), dimensions, model.floats());
    }

    private static double cost(TiledCoder coder, TestPicture original, int effort) {
        TestPicture expected = new TestPicture(original.width, original.height);
        TestPicture decoded = new TestPicture(original.width, original.height);
        List<Double> progress = new CopyOnWriteArrayList<>();
        List<ByteBuffer> streams = coder
                .encode(
                        new TileGrid(original.width, original.height),
                        original,
                        new Settings(false, STEP, STEP, effort, Loss.SQUARED_ERROR, progress::add),
                        new Reconstruction(expected, false))
                .stream()
                .map(ByteBuffer::wrap)
                .toList();
        coder.decode(
                new TileGrid(original.width, original.height),
                Conditions.of(false, STEP),
                streams,
                original.whole(),
                decoded);
        assertThat(Differences.largest(decoded.rgb, expected.rgb)).isLessThan(0.01f);
        assertThat(progress).isSorted().endsWith(1.0);

        double bpp = 8.0 * streams.stream().mapToInt(ByteBuffer::limit).sum() / original.width / original.height;
        double mse = 255.0 * 255 / Math.pow(10, decoded.psnr(original) / 10);
        return bpp + Settings.bitsPerError(STEP) * 3 * mse;
    }
}
