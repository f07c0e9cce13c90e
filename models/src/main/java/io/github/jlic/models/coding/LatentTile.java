package io.github.jlic.models.coding;

import java.util.List;

/** A rectangle of a decoded latent on the Java heap, with interleaved channels. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record LatentTile(Region region, float[] values) {
    /** The values of a region that {@code parts} cover. */
    static LatentTile assemble(Region region, List<LatentTile> parts) {
        if (parts.size() == 1 && parts.get(0).region.equals(region)) {
            return parts.get(0);
        }
        int channels = parts.get(0).channels();
        LatentTile whole = new LatentTile(region, new float[region.area() * channels]);
        for (LatentTile part : parts) {
            Region shared = part.region.intersection(region);
            for (int y = shared.y(); y < shared.bottom(); y++) {
                System.arraycopy(
                        part.values,
                        part.position(shared.x(), y) * channels,
                        whole.values,
                        whole.position(shared.x(), y) * channels,
                        shared.width() * channels);
            }
        }
        return whole;
    }

    private int channels() {
        return values.length / region.area();
    }

    private int position(int x, int y) {
        return (y - region.y()) * region.width() + x - region.x();
    }
}
