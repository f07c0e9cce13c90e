package io.github.jlic.codec.lossless;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.image.PictureLayout;
import io.github.jlic.models.coding.Region;
import io.github.jlic.parallel.Workers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;

/** Codes the channels of a picture from {@code firstChannel} on, exactly: all of them, or only alpha. Thread-safe. */
public record LosslessCoder(Workers workers, int firstChannel) {
    private static final int SURVEYED_ROWS = 48;
    private static final int MAX_SURVEYED_PIXELS = 1 << 20;

    /** Whether a picture is tiny, repeats itself or has few colours, so that exact coding may beat a lossy one. */
    public boolean looksCheap(Picture picture) {
        Survey survey = survey(picture);
        return picture.layout().pixels() <= TileCoder.SMALL || survey.graphic() || survey.suitsPalette();
    }

    /** Encodes a picture, or gives up as soon as it is clear that its streams take more than {@code budget} bytes. */
    public Optional<Layer> encode(Picture picture, long budget, DoubleConsumer progress) {
        int tileSize = survey(picture).graphic() ? Layer.LARGE_TILE : Layer.SMALL_TILE;
        List<Region> tiles = Layer.tiles(picture.width(), picture.height(), tileSize);
        AtomicLong left = new AtomicLong(budget);
        AtomicInteger done = new AtomicInteger();
        List<Optional<byte[]>> streams = workers.map(tiles, region -> {
            Optional<byte[]> stream =
                    left.get() < 0 ? Optional.empty() : TileCoder.encode(read(picture, region, 1), left.get());
            left.updateAndGet(bytes -> stream.isPresent() ? bytes - stream.get().length : -1);
            progress.accept((double) done.incrementAndGet() / tiles.size());
            return stream;
        });
        return left.get() < 0
                ? Optional.empty()
                : Optional.of(new Layer(
                        tileSize,
                        streams.stream()
                                .map(stream -> ByteBuffer.wrap(stream.orElseThrow()))
                                .toList()));
    }

    /** Decodes the region {@code wanted} of a picture with this layout into {@code target}, which has its size. */
    public void decode(Layer layer, PictureLayout layout, Region wanted, Picture target) {
        int channels = layout.channels() - firstChannel;
        layer.forEachTile(layout.width(), layout.height(), wanted, workers, (region, stream) -> {
            Tile tile = TileCoder.decode(stream, region.width(), region.height(), channels, layout.depth());
            Region part = region.intersection(wanted);
            int[] row = new int[part.width()];
            for (int y = part.y(); y < part.bottom(); y++) {
                for (int channel = 0; channel < channels; channel++) {
                    tile.getRow(channel, part.x() - region.x(), y - region.y(), row);
                    target.writeChannel(
                            firstChannel + channel, part.x() - wanted.x(), y - wanted.y(), row.length, 1, row);
                }
            }
        });
    }

    private Survey survey(Picture picture) {
        int rows = Math.min(SURVEYED_ROWS, MAX_SURVEYED_PIXELS / picture.width());
        int step = Math.max(1, picture.height() / rows);
        rows = Math.min(rows, picture.height());
        return Survey.of(read(picture, new Region(0, step / 2, picture.width(), rows), step), 1);
    }

    /** Reads a region whose rows lie {@code rowStep} apart. */
    private Tile read(Picture picture, Region region, int rowStep) {
        PictureLayout layout = picture.layout();
        Tile tile = new Tile(region.width(), region.height(), layout.channels() - firstChannel, layout.depth());
        int[] row = new int[region.width()];
        for (int y = 0; y < region.height(); y++) {
            for (int channel = 0; channel < tile.channels; channel++) {
                picture.readChannel(firstChannel + channel, region.x(), region.y() + y * rowStep, row.length, 1, row);
                tile.setRow(channel, y, row);
            }
        }
        return tile;
    }
}
