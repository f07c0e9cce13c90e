package io.github.jlic.models.coding;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;

/** A rectangle of a decoded latent on the Java heap, in rows with interleaved channels. */
record LatentTile(Region region, List<float[]> rows) {
    static LatentTile of(Region region, Tensor latent) {
        List<float[]> rows = new ArrayList<>();
        latent.readInterleaved(values -> {
            for (int y = 0; y < region.height(); y++) {
                float[] row = new float[values.limit() / region.height()];
                values.get(row);
                rows.add(row);
            }
        });
        return new LatentTile(region, rows);
    }

    /** The latent of a window that {@code parts}, given row by row, cover. */
    static Tensor assemble(Region window, int channels, List<LatentTile> parts) {
        return Tensor.ofInterleaved(new Extent(1, channels, window.height(), window.width()), values -> {
            for (int y = window.y(); y < window.bottom(); y++) {
                for (LatentTile part : parts) {
                    Region run = part.region.intersection(new Region(window.x(), y, window.width(), 1));
                    if (!run.isEmpty()) {
                        float[] row = part.rows.get(y - part.region.y());
                        values.put(row, (run.x() - part.region.x()) * channels, run.width() * channels);
                    }
                }
            }
        });
    }
}
