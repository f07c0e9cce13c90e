package io.github.jlic.models.tensor;

/** The shape of a batch of feature maps. */
public record Extent(int batch, int channels, int height, int width) {
    /** The same maps with another number of channels. */
    public Extent withChannels(int count) {
        return new Extent(batch, count, height, width);
    }

    /** The same channels at another size. */
    public Extent withSize(int newHeight, int newWidth) {
        return new Extent(batch, channels, newHeight, newWidth);
    }

    /** The size after downsampling by {@code factor}, rounded up. */
    public Extent reduced(int factor) {
        return withSize(Math.ceilDiv(height, factor), Math.ceilDiv(width, factor));
    }

    /** The number of elements. */
    public int count() {
        return batch * channels * height * width;
    }
}
