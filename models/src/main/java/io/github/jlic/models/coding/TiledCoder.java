package io.github.jlic.models.coding;

import io.github.jlic.models.Conditions;
import io.github.jlic.models.Model;
import io.github.jlic.parallel.Cancellation;
import io.github.jlic.parallel.Workers;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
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
    /** Threads only slow the engine down on a small latent. */
    private static final int POSITIONS_PER_CORE = 128;

    private final Model model;
    private final Workers workers;

    /** A coder that shares the cores of {@code workers} among its callers. */
    public TiledCoder(Model model, Workers workers) {
        this.model = model;
        this.workers = workers;
    }

    /** Whether a draft saves time on this machine. */
    public boolean draftIsFaster() {
        return model.backend().prefersBfloat16();
    }

    /** Encodes a picture into one stream per tile. A reconstruction takes as long again as the synthesis. */
    public List<byte[]> encode(
            TileGrid grid, RgbSource source, Settings settings, @Nullable Reconstruction reconstruction) {
        boolean draft = reconstruction != null && reconstruction.draft();
        TileNetwork network = new TileNetwork(model, grid, settings.conditions(), draft);
        List<Region> tiles = grid.tiles();
        byte[][] streams = new byte[tiles.size()][];
        AtomicInteger done = new AtomicInteger();
        double total = tiles.size() * (1.0 + Search.steps(settings.effort()));
        Runnable advance = () -> {
            Cancellation.check();
            settings.progress().accept(done.incrementAndGet() / total);
        };
        IntFunction<LatentTile> encodeTile = index -> {
            TileNetwork.Encoded encoded = settings.effort() == 0
                    ? network.encode(tiles.get(index), source)
                    : network.search(tiles.get(index), source, settings, advance);
            streams[index] = encoded.stream();
            advance.run();
            return encoded.latent();
        };
        Queue<Workers.Task<RuntimeException>> tasks = reconstruction != null
                ? plan(grid, network, encodeTile, grid.picture(), reconstruction.sink())
                : new ConcurrentLinkedQueue<>(IntStream.range(0, tiles.size())
                        .mapToObj(index -> completing(new CompletableFuture<>(), encodeTile, index))
                        .toList());
        run(tasks, tiles);
        return List.of(streams);
    }

    /**
     * Decodes the pixels of {@code wanted}, reading only the streams that they depend on.
     *
     * @throws io.github.jlic.entropy.CorruptStreamException if one of those is not what this model wrote
     */
    public void decode(TileGrid grid, Conditions conditions, List<ByteBuffer> streams, Region wanted, RgbSink sink) {
        TileNetwork network = new TileNetwork(model, grid, conditions, false);
        List<Region> tiles = grid.tiles();
        if (streams.size() != tiles.size()) {
            throw new IllegalArgumentException("need " + tiles.size() + " streams, not " + streams.size());
        }
        IntFunction<LatentTile> decodeTile = index -> network.decode(tiles.get(index), streams.get(index));
        run(plan(grid, network, decodeTile, wanted, sink), tiles);
    }

    private void run(Queue<Workers.Task<RuntimeException>> tasks, List<Region> tiles) {
        try {
            workers.drain(tasks, tiles.size(), tiles.getFirst().area() / POSITIONS_PER_CORE);
        } catch (CompletionException e) {
            // The failure of a latent reaches those who wait for it wrapped.
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** For each tile that shows in {@code wanted}: get those latents around it that are still missing, then its pixels. */
    private static Queue<Workers.Task<RuntimeException>> plan(
            TileGrid grid, TileNetwork network, IntFunction<LatentTile> latentOf, Region wanted, RgbSink sink) {
        List<Region> tiles = grid.tiles();
        List<CompletableFuture<LatentTile>> latents =
                tiles.stream().map(tile -> new CompletableFuture<LatentTile>()).toList();
        boolean[] planned = new boolean[tiles.size()];
        Queue<Workers.Task<RuntimeException>> tasks = new ConcurrentLinkedQueue<>();
        Workers.Task<RuntimeException> heldBack = () -> {};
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

    private static Workers.Task<RuntimeException> completing(
            CompletableFuture<LatentTile> latent, IntFunction<LatentTile> latentOf, int index) {
        return () -> {
            latent.completeAsync(() -> latentOf.apply(index), Runnable::run);
            latent.join();
        };
    }
}
