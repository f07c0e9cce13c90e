package io.github.jlic.train.data;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.parallel.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * The images of a run, of which there may be more than memory holds. They are shuffled and dealt into pools. Training
 * uses one pool for a turn while the next is read, and a turn's pool depends only on its number and the seed.
 */
public final class TrainingImages implements AutoCloseable {
    private static final int MAX_HELD_OUT = 12;
    private static final int MAX_GIVEN_FOR_VALIDATION = 48;

    private final Path source;
    private final ImageScan scan;
    private final long seed;
    private final List<String> names;
    private final List<Picture> heldOut;
    private final int pools;

    private List<Picture> pool = List.of();
    private long turn = -1;
    private @Nullable Future<List<Picture>> next;

    /**
     * Lists the images and reads those for validation.
     *
     * @param validation images to validate on; without them, some are held out of {@code source}
     * @param crop the least width and height of a usable image
     */
    public TrainingImages(Path source, @Nullable Path validation, int crop, int poolSize, long seed)
            throws IOException {
        this.source = source;
        this.seed = seed;
        scan = new ImageScan(source, crop);
        names = shuffled(scan.names(), seed);
        heldOut = validation == null ? holdOut() : readValidation(validation, crop);
        pools = Math.max(1, Math.ceilDiv(names.size(), poolSize));
    }

    /** The size of a pool such that two of the largest windows fit the heap with room to spare. */
    public static int poolSizeForHeap() {
        long fitting = Runtime.getRuntime().maxMemory() / 3 / (3L * ImageScan.MAX_SIDE * ImageScan.MAX_SIDE);
        return Math.clamp(fitting, 1, 1024);
    }

    /** The images that training never sees. */
    public List<Picture> heldOut() {
        return heldOut;
    }

    /** The number of files to train on, usable or not. */
    public int fileCount() {
        return names.size();
    }

    /** Such as "2 unreadable, 1 flat", of the files read so far; empty if all were usable. */
    public String skipped() {
        return scan.skipped();
    }

    /** The pool to crop from, once {@code pixelsSeen} have been trained on. */
    public List<Picture> pool(long pixelsSeen) throws IOException {
        // Training on this many pixels takes several times as long as reading a pool of camera files.
        long wanted = pixelsSeen / (1_000_000L * Math.max(1, names.size() / pools));
        boolean unchanging = pools == 1 && turn >= 0 && !scan.hasCutWindows();
        if (wanted != turn && !unchanging) {
            pool = next != null && wanted == turn + 1 ? await(next) : read(wanted);
            stopReadingAhead();
            turn = wanted;
            next = pools > 1 || scan.hasCutWindows() ? readAhead(wanted + 1) : null;
        }
        return pool;
    }

    private Future<List<Picture>> readAhead(long number) {
        var reading = new FutureTask<>(() -> read(number));
        Workers.inBackground(reading);
        return reading;
    }

    private void stopReadingAhead() {
        if (next != null) {
            next.cancel(true);
        }
    }

    private List<Picture> read(long number) throws IOException {
        // Should a pool hold nothing usable, the next one stands in.
        for (long tried = number; tried < number + pools; tried++) {
            long round = Seeds.at(seed, tried / pools).nextLong();
            List<String> order = shuffled(names, round);
            Set<String> dealt = new HashSet<>();
            for (int i = (int) (tried % pools); i < order.size(); i += pools) {
                dealt.add(order.get(i));
            }
            Map<String, Picture> pictures = scan.read(dealt::contains, round);
            if (!pictures.isEmpty()) {
                return List.copyOf(pictures.values());
            }
        }
        throw nothingUsable(source, scan, "to train on");
    }

    /** Takes a tenth of the images, and at least one, out of {@link #names}. */
    private List<Picture> holdOut() throws IOException {
        List<String> candidates = names.subList(0, Math.min(names.size(), 4 * MAX_HELD_OUT));
        Map<String, Picture> usable = scan.read(Set.copyOf(candidates)::contains, seed);
        if (usable.size() < 2) {
            throw nothingUsable(source, scan, "both to train on and to hold out (at least two)");
        }
        long expected = (long) usable.size() * names.size() / candidates.size();
        List<String> chosen = candidates.stream()
                .filter(usable::containsKey)
                .limit(Math.clamp(expected / 10, 1, MAX_HELD_OUT))
                .toList();
        names.removeAll(Set.copyOf(chosen));
        return chosen.stream().map(usable::get).toList();
    }

    private static List<Picture> readValidation(Path folder, int minSide) throws IOException {
        ImageScan validation = new ImageScan(folder, minSide);
        List<String> all = shuffled(validation.names(), 0);
        Set<String> chosen = Set.copyOf(all.subList(0, Math.min(all.size(), MAX_GIVEN_FOR_VALIDATION)));
        List<Picture> pictures =
                List.copyOf(validation.read(chosen::contains, 0).values());
        if (pictures.isEmpty()) {
            throw nothingUsable(folder, validation, "to validate on");
        }
        return pictures;
    }

    private static IOException nothingUsable(Path path, ImageScan scan, String purpose) {
        String skipped = scan.skipped();
        return new IOException(
                path + " has too few images " + purpose + (skipped.isEmpty() ? "" : "; skipped " + skipped));
    }

    private static List<String> shuffled(List<String> names, long seed) {
        List<String> order = new ArrayList<>(names);
        order.sort(
                Comparator.comparingLong(name -> Seeds.at(seed, name.hashCode()).nextLong()));
        return order;
    }

    private static List<Picture> await(Future<List<Picture>> reading) throws IOException {
        try {
            return reading.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted while reading images", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause
                    ? cause
                    : new IOException("cannot read the images: " + e.getCause(), e);
        }
    }

    @Override
    public void close() {
        stopReadingAhead();
    }
}
