package io.github.jlic.models.compatible;

import io.github.jlic.models.Network;
import io.github.jlic.models.coding.Region;
import io.github.jlic.models.coding.RgbSink;
import io.github.jlic.models.coding.RgbSource;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A picture in the middle of zeros, as CompressAI pads it, and the transforms on it, a piece at a time. */
record PaddedPicture(int width, int height, int halo) {
    /** Both sides are padded to a multiple of this. */
    static final int ALIGNMENT = 64;

    /** In latent positions. It bounds the memory that a transform takes. */
    private static final int PIECE = 48;

    Extent latent(int channels) {
        return new Extent(1, channels, padded(height) / Network.STRIDE, padded(width) / Network.STRIDE);
    }

    Tensor analyse(Layer analysis, RgbSource source) {
        List<Tensor> rows = new ArrayList<>();
        for (List<Region> row : pieces()) {
            rows.add(Scope.result(() -> Tensor.concat(
                    3,
                    row.stream().map(piece -> analyse(analysis, source, piece)).toList())));
        }
        return Tensor.concat(2, rows);
    }

    void synthesise(Layer synthesis, Tensor latent, RgbSink sink) {
        Region all = positions();
        pieces().stream().flatMap(List::stream).forEach(piece -> {
            Region window = withHalo(piece);
            Region shown = pixels(piece).intersection(new Region(0, 0, width, height));
            if (!shown.isEmpty()) {
                sink.write(
                        shown,
                        Scope.call(() -> crop(synthesis.apply(crop(latent, all, window)), pixels(window), shown)
                                .times(255)
                                .toInterleaved()));
            }
        });
    }

    private Tensor analyse(Layer analysis, RgbSource source, Region piece) {
        Region window = withHalo(piece);
        return Scope.result(() -> crop(analysis.apply(input(pixels(window), source)), window, piece));
    }

    private Tensor input(Region region, RgbSource source) {
        float[] padded = new float[3 * region.width() * region.height()];
        Region inside = region.intersection(new Region(0, 0, width, height));
        if (!inside.isEmpty()) {
            float[] rgb = source.read(inside);
            int run = 3 * inside.width();
            for (int y = 0; y < inside.height(); y++) {
                int start = 3 * ((inside.y() - region.y() + y) * region.width() + inside.x() - region.x());
                for (int i = 0; i < run; i++) {
                    padded[start + i] = rgb[y * run + i] / 255;
                }
            }
        }
        return Tensor.ofInterleaved(padded, new Extent(1, 3, region.height(), region.width()));
    }

    private List<List<Region>> pieces() {
        Region all = positions();
        return starts(all.height())
                .map(y -> starts(all.width())
                        .map(x -> new Region(x, y, PIECE, PIECE).intersection(all))
                        .toList())
                .toList();
    }

    private static Stream<Integer> starts(int length) {
        return Stream.iterate(0, start -> start < length, start -> start + PIECE);
    }

    private Region positions() {
        return new Region(0, 0, latent(0).width(), latent(0).height());
    }

    private Region withHalo(Region piece) {
        return new Region(piece.x() - halo, piece.y() - halo, piece.width() + 2 * halo, piece.height() + 2 * halo)
                .intersection(positions());
    }

    /** The pixels of some latent positions, counted from the corner of the picture. */
    private Region pixels(Region positions) {
        return new Region(
                positions.x() * Network.STRIDE - (padded(width) - width) / 2,
                positions.y() * Network.STRIDE - (padded(height) - height) / 2,
                positions.width() * Network.STRIDE,
                positions.height() * Network.STRIDE);
    }

    private static int padded(int length) {
        return (length + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }

    private static Tensor crop(Tensor maps, Region whole, Region part) {
        return Maps.crop(maps, part.y() - whole.y(), part.x() - whole.x(), part.height(), part.width());
    }
}
