package io.github.jlic.bench.run;

import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.result.Names;
import io.github.jlic.bench.run.Run.Failure;
import io.github.jlic.bench.run.Run.Skipped;
import io.github.jlic.codec.image.ImageException;
import io.github.jlic.codec.image.ImageException.Reason;
import io.github.jlic.datasets.Dataset;
import io.github.jlic.datasets.Entry;
import java.awt.Rectangle;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;

/**
 * Takes a data set through codecs, one image at a time. The measurements of an image run side by side, each on a core
 * of its own.
 */
public final class Benchmark {
    private static final int SHOWCASES = 3;
    /** A codec that fails on this many images before it works on one is not tried again. */
    private static final int PATIENCE = 3;

    private final Plan plan;
    private final List<Codec> codecs;
    private final Cache cache;
    private final ExecutorService workers;
    private final LongConsumer progress;
    private final List<Run.Image> images = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();
    private final List<Showcase> showcases = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final Set<String> working = new HashSet<>();
    private long done;

    private Benchmark(Plan plan, Cache cache, ExecutorService workers, LongConsumer progress) {
        this.plan = plan;
        this.codecs = plan.codecs();
        this.cache = cache;
        this.workers = workers;
        this.progress = progress;
    }

    /**
     * Measures what {@code cacheFolder} does not hold yet, {@code threads} measurements at a time.
     *
     * @param progress hears how many of the plan's steps are done
     */
    public static Run run(Plan plan, Path cacheFolder, int threads, LongConsumer progress) throws IOException {
        ExecutorService workers = Executors.newFixedThreadPool(threads);
        try (var cache = new Cache(cacheFolder)) {
            return new Benchmark(plan, cache, workers, progress).run();
        } finally {
            workers.shutdownNow();
        }
    }

    private Run run() throws IOException {
        long index = 0;
        try (Dataset dataset = Dataset.open(plan.images())) {
            for (Entry entry = dataset.next(); entry != null; entry = dataset.next()) {
                if (plan.wanted().test(entry.name())) {
                    boolean showcase = showcases.size() * plan.files() <= index * SHOWCASES;
                    visit(entry, Names.unused(entry.name(), names), showcase);
                    index++;
                    done = index * plan.stepsPerFile();
                    progress.accept(done);
                }
            }
        }
        return new Run(codecs, images, skipped, failures, showcases);
    }

    private void visit(Entry entry, String name, boolean showcase) throws IOException {
        byte[] file;
        try {
            file = entry.read();
        } catch (IOException e) {
            skipped.add(new Skipped(name, e instanceof FileSystemException ? "it cannot be opened" : reason(e), true));
            return;
        }
        try (var subject = new Subject(file, cache)) {
            Optional<Rectangle> window = Optional.empty();
            try {
                if (showcase) {
                    window = Optional.of(Crops.window(subject.specimen().picture()));
                } else if (!isMeasured(subject)) {
                    subject.specimen();
                }
            } catch (ImageException e) {
                skipped.add(new Skipped(name, reason(e), e.reason() != Reason.UNSUPPORTED && file.length > 0));
                return;
            }
            var image = new Run.Image(name, sweep(subject, name, window));
            images.add(image);
            if (window.isPresent()) {
                showcases.add(new ShowcaseMaker(subject, window.get(), workers).make(image, codecs));
            }
        }
    }

    private boolean isMeasured(Subject subject) {
        return codecs.stream()
                .allMatch(codec -> codec.settings().stream().allMatch(setting -> subject.isMeasured(codec, setting)));
    }

    private Map<String, List<Measurement>> sweep(Subject subject, String name, Optional<Rectangle> window)
            throws IOException {
        Map<String, List<Future<Optional<Measurement>>>> pending = new LinkedHashMap<>();
        Map<String, String> reasons = new ConcurrentHashMap<>();
        for (Codec codec : codecs) {
            if (!isGivenUp(codec)) {
                pending.put(
                        codec.id(),
                        codec.settings().stream()
                                .map(setting -> workers.submit(() -> attempt(subject, codec, setting, window, reasons)))
                                .toList());
            }
        }
        Map<String, List<Measurement>> sweeps = new LinkedHashMap<>();
        for (var codec : pending.entrySet()) {
            List<Measurement> sweep = new ArrayList<>();
            for (Future<Optional<Measurement>> measurement : codec.getValue()) {
                Futures.await(measurement).ifPresent(sweep::add);
                progress.accept(++done);
            }
            String reason = reasons.get(codec.getKey());
            if (reason == null) {
                sweeps.put(codec.getKey(), sweep);
                working.add(codec.getKey());
            } else {
                failures.add(new Failure(codec.getKey(), name, reason));
            }
        }
        return sweeps;
    }

    /** Once a codec has failed on the image, its other settings are not run: each might take the whole time limit. */
    private static Optional<Measurement> attempt(
            Subject subject, Codec codec, String setting, Optional<Rectangle> window, Map<String, String> reasons) {
        try {
            if (!reasons.containsKey(codec.id())) {
                return Optional.of(subject.measure(codec, setting, window));
            }
        } catch (IOException e) {
            reasons.putIfAbsent(codec.id(), reason(e));
        }
        return Optional.empty();
    }

    private boolean isGivenUp(Codec codec) {
        return images.size() >= PATIENCE && !working.contains(codec.id());
    }

    private static String reason(IOException e) {
        return String.valueOf(e.getMessage());
    }
}
