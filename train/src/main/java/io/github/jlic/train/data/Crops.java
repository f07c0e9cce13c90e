package io.github.jlic.train.data;

import io.github.jlic.codec.image.Picture;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Makes batches of square crops.
 *
 * @param graphics the share of them that is drawn rather than cut from a picture
 */
public record Crops(int side, double graphics) {
    /** Interleaved RGB from 0 to 255, crop after crop. Half of those from pictures are mirrored. */
    public float[] batch(List<Picture> pool, int count, RandomGenerator random) {
        int row = 3 * side;
        float[] batch = new float[count * side * row];
        for (int crop = 0; crop < count; crop++) {
            boolean drawn = random.nextDouble() < graphics;
            Picture picture = drawn ? Drawing.random(side, random) : pool.get(random.nextInt(pool.size()));
            int left = random.nextInt(picture.width() - side + 1);
            float[] pixels = picture.readRgb(left, random.nextInt(picture.height() - side + 1), side, side);
            boolean mirrored = !drawn && random.nextBoolean();
            for (int y = 0; y < side; y++) {
                for (int x = 0; x < side; x++) {
                    int from = y * row + 3 * (mirrored ? side - 1 - x : x);
                    System.arraycopy(pixels, from, batch, (crop * side + y) * row + 3 * x, 3);
                }
            }
        }
        return batch;
    }
}
