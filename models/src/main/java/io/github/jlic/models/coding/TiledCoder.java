package io.github.jlic.models.coding;

import io.github.jlic.models.Model;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Codes pictures of any size with a model. Thread-safe.
 *
 * <p>A picture has one latent, and only its entropy coding is cut into tiles. The transforms work on a tile and a halo
 * around it, so there are no seams, and about two rows of latent tiles are in memory at a time.
 */
public final class TiledCoder {
    private final Model model;
    private final TileWorkers workers;

    /** A coder that uses up to {@code threads} cores, shared among its callers. */
    public TiledCoder(Model model, int threads) {
        this.model = model;
        this.workers = new TileWorkers(threads);
    }

    /** The pixels of each tile, row by row. Loads no engine. */
    public static List<Region> tiles(int width, int height) {
        TileGrid grid = new TileGrid(width, height);
        return grid.tiles().stream().map(grid::pixels).toList();
    }

    /** Encodes a picture into one stream per tile. */
    public List<byte[]> encode(int width, int height, RgbSource source, Settings settings) {
        return encode(width, height, source, settings, null);
    }

    /** The same, and gives {@code reconstruction} what a decoder will get, which takes as long as the synthesis. */
    public List<byte[]> encode(
            int width, int height, RgbSource source, Settings settings, @Nullable Reconstruction reconstruction) {
        TileGrid grid = new TileGrid(width, height);
        boolean draft = reconstruction != null && reconstruction.draft();
        TileNetwork network = new TileNetwork(model, grid, settings.step(), draft);
        List<Region> tiles = grid.tiles();
        byte[][] streams = new byte[tiles.size()][];
        AtomicInteger done = new AtomicInteger();
        double total = tiles.size() * (1.0 + Search.steps(settings.effort()));
        Runnable advance = () -> settings.progress().accept(done.incrementAndGet() / total);
        IntFunction<LatentTile> encodeTile = index -> {
            TileNetwork.Encoded encoded = settings.effort() == 0
                    ? network.encode(tiles.get(index), source)
                    : network.search(tiles.get(index), source, settings, advance);
            streams[index] = encoded.stream();
            advance.run();
            return encoded.latent();
        };
        Queue<Runnable> tasks = reconstruction != null
                ? plan(grid, network, encodeTile, grid.picture(), reconstruction.sink())
                : new ConcurrentLinkedQueue<>(IntStream.range(0, tiles.size())
                        .<Runnable>mapToObj(index -> completing(new CompletableFuture<>(), encodeTile, index))
                        .toList());
        workers.run(tasks, tiles.size(), tiles.get(0).area());
        return List.of(streams);
    }

    /**
     * Decodes the pixels of {@code wanted}, reading only the streams that they depend on.
     *
     * @throws io.github.jlic.entropy.CorruptStreamException if one of those is not what this model wrote
     */
    public void decode(int width, int height, double step, List<ByteBuffer> streams, Region wanted, RgbSink sink) {
        TileGrid grid = new TileGrid(width, height);
        TileNetwork network = new TileNetwork(model, grid, step, false);
        List<Region> tiles = grid.tiles();
        if (streams.size() != tiles.size()) {
            throw new IllegalArgumentException("need " + tiles.size() + " streams, not " + streams.size());
        }
        IntFunction<LatentTile> decodeTile = index -> network.decode(tiles.get(index), streams.get(index));
        workers.run(
                plan(grid, network, decodeTile, wanted, sink),
                tiles.size(),
                tiles.get(0).area());
    }

    /** For each tile that shows in {@code wanted}: get those latents around it that are still missing, then its pixels. */
    private static Queue<Runnable> plan(
            TileGrid grid, TileNetwork network, IntFunction<LatentTile> latentOf, Region wanted, RgbSink sink) {
        List<Region> tiles = grid.tiles();
        List<CompletableFuture<LatentTile>> latents =
                tiles.stream().map(tile -> new CompletableFuture<LatentTile>()).toList();
        boolean[] planned = new boolean[tiles.size()];
        Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
        Runnable heldBack = () -> {};
        for (Region tile : tiles) {
            Region shown = grid.pixels(tile).intersection(wanted);
            if (shown.isEmpty()) {
                continue;
            }
            Region window = network.window(tile);
            List<CompletableFuture<LatentTile>> parts = new ArrayList<>();
            for (int i = 0; i < tiles.size(); i++) {
                if (tiles.get(i).overlaps(window)) {
                    parts.add(latents.get(i));
                    if (!planned[i]) {
                        planned[i] = true;
                        tasks.add(completing(latents.get(i), latentOf, i));
                    }
                }
            }
            // Pixels come one turn late, so that a worker seldom waits for a latent that another has just begun.
            tasks.add(heldBack);
            heldBack = () -> {
                List<LatentTile> ready =
                        parts.stream().map(CompletableFuture::join).toList();
                network.synthesise(window, ready, shown, sink);
            };
        }
        tasks.add(heldBack);
        return tasks;
    }

    private static Runnable completing(
            CompletableFuture<LatentTile> latent, IntFunction<LatentTile> latentOf, int index) {
        return () -> {
            latent.completeAsync(() -> latentOf.apply(index), Runnable::run);
            latent.join();
        };
    }
}
