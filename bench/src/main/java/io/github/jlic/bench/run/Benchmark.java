package io.github.jlic.bench.run;

import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.result.Names;
import io.github.jlic.bench.run.Run.Failure;
import io.github.jlic.bench.run.Run.Skipped;
import io.github.jlic.codec.image.ImageException;
import io.github.jlic.codec.image.ImageException.Reason;
import io.github.jlic.datasets.Dataset;
import io.github.jlic.datasets.Entry;
import io.github.jlic.parallel.Workers;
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
    private final Workers workers;
    private final LongConsumer progress;
    private final List<Run.Image> images = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();
    private final List<Showcase> showcases = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final Set<String> working = new HashSet<>();
    private long done;

    private record Step(Codec codec, String setting) {}

    private Benchmark(Plan plan, Cache cache, Workers workers, LongConsumer progress) {
        this.plan = plan;
        this.codecs = plan.codecs();
        this.cache = cache;
        this.workers = workers;
        this.progress = progress;
    }

    /**
     * Measures what {@code cacheFolder} does not hold yet, {@code threads} measurements at a time.
     *
     * @param progress hears how many of the plan's steps are done, from one thread at a time
     */
    public static Run run(Plan plan, Path cacheFolder, int threads, LongConsumer progress) throws IOException {
        try (var cache = new Cache(cacheFolder)) {
            return new Benchmark(plan, cache, new Workers(threads), progress).run();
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
        try (var cached = new CachedImage(file, cache, plan.butteraugli())) {
            Optional<Rectangle> window = Optional.empty();
            try {
                if (showcase) {
                    window = Optional.of(Crops.window(cached.source().picture()));
                } else if (!isMeasured(cached)) {
                    cached.source();
                }
            } catch (ImageException e) {
                skipped.add(new Skipped(name, reason(e), e.reason() != Reason.UNSUPPORTED && file.length > 0));
                return;
            }
            var image = new Run.Image(name, sweep(cached, name, window));
            images.add(image);
            if (window.isPresent()) {
                showcases.add(new ShowcaseMaker(cached, window.get(), workers).make(image, codecs));
            }
        }
    }

    private boolean isMeasured(CachedImage cached) {
        return codecs.stream()
                .allMatch(codec -> codec.settings().stream().allMatch(setting -> cached.isMeasured(codec, setting)));
    }

    private Map<String, List<Measurement>> sweep(CachedImage cached, String name, Optional<Rectangle> window) {
        List<Codec> tried = codecs.stream().filter(codec -> !isGivenUp(codec)).toList();
        List<Step> steps = tried.stream()
                .flatMap(codec -> codec.settings().stream().map(setting -> new Step(codec, setting)))
                .toList();
        Map<String, String> reasons = new ConcurrentHashMap<>();
        List<Optional<Measurement>> measured = workers.map(steps, step -> attempt(cached, step, window, reasons));
        Map<String, List<Measurement>> sweeps = new LinkedHashMap<>();
        for (int i = 0; i < steps.size(); i++) {
            List<Measurement> sweep = sweeps.computeIfAbsent(steps.get(i).codec.id(), _ -> new ArrayList<>());
            measured.get(i).ifPresent(sweep::add);
        }
        reasons.forEach((codec, reason) -> failures.add(new Failure(codec, name, reason)));
        sweeps.keySet().removeAll(reasons.keySet());
        working.addAll(sweeps.keySet());
        return sweeps;
    }

    /** Once a codec has failed on the image, its other settings are not run: each might take the whole time limit. */
    private Optional<Measurement> attempt(
            CachedImage cached, Step step, Optional<Rectangle> window, Map<String, String> reasons) {
        try {
            if (!reasons.containsKey(step.codec.id())) {
                return Optional.of(cached.measure(step.codec, step.setting, window));
            }
        } catch (IOException e) {
            reasons.putIfAbsent(step.codec.id(), reason(e));
        } finally {
            countStep();
        }
        return Optional.empty();
    }

    private synchronized void countStep() {
        progress.accept(++done);
    }

    private boolean isGivenUp(Codec codec) {
        return images.size() >= PATIENCE && !working.contains(codec.id());
    }

    private static String reason(IOException e) {
        return String.valueOf(e.getMessage());
    }
}
