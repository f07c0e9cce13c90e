package io.github.jlic.models.coding;

import java.util.List;
import java.util.stream.IntStream;

/** A rectangle of pixels or of latent positions. It is empty if a side is not positive. */
public record Region(int x, int y, int width, int height) {
    /** The first column to its right. */
    public int right() {
        return x + width;
    }

    /** The first row below it. */
    public int bottom() {
        return y + height;
    }

    /** Whether it holds nothing. */
    public boolean isEmpty() {
        return width <= 0 || height <= 0;
    }

    /** What it shares with another. */
    public Region intersection(Region other) {
        int left = Math.max(x, other.x);
        int top = Math.max(y, other.y);
        return new Region(left, top, Math.min(right(), other.right()) - left, Math.min(bottom(), other.bottom()) - top);
    }

    /** Whether it shares anything with another. */
    public boolean overlaps(Region other) {
        return !intersection(other).isEmpty();
    }

    /** Cut into bands of at most {@code rows} rows, from the top. */
    List<Region> bands(int rows) {
        return IntStream.iterate(y, top -> top < bottom(), top -> top + rows)
                .mapToObj(top -> intersection(new Region(x, top, width, rows)))
                .toList();
    }

    int area() {
        return width * height;
    }

    Region grown(int margin) {
        return new Region(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
    }

    Region scaled(int factor) {
        return new Region(x * factor, y * factor, width * factor, height * factor);
    }
}
