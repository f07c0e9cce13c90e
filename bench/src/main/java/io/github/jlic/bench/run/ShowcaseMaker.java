package io.github.jlic.bench.run;

import io.github.jlic.bench.codecs.Codec;
import io.github.jlic.bench.run.Showcase.Shot;
import io.github.jlic.parallel.Workers;
import java.awt.Rectangle;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Brings the codecs to the same few file sizes on an image whose sweeps are done. */
record ShowcaseMaker(CachedImage cached, Rectangle window, Workers workers) {
    Showcase make(Run.Image image, List<Codec> codecs) throws IOException {
        Map<Codec, SizeSearch> searches = new LinkedHashMap<>();
        for (Codec codec : codecs) {
            List<Measurement> sweep = image.sweeps().getOrDefault(codec.id(), List.of());
            if (!sweep.stream().allMatch(measured -> measured.distortion().identical())) {
                searches.put(
                        codec,
                        new SizeSearch(
                                codec.settings(),
                                sweep,
                                setting -> measure(codec, setting).bpp()));
            }
        }
        List<Double> targets = SizeSearch.targets(searches.values());
        List<Shot> shots = workers
                .map(List.copyOf(searches.entrySet()), search -> shots(search.getKey(), search.getValue(), targets))
                .stream()
                .flatMap(List::stream)
                .toList();
        return new Showcase(image.name(), cached.originalCrop(window), shots);
    }

    private List<Shot> shots(Codec codec, SizeSearch search, List<Double> targets) {
        return targets.stream()
                .flatMap(bpp -> shot(codec, search, bpp).stream())
                .toList();
    }

    private Optional<Shot> shot(Codec codec, SizeSearch search, double bpp) {
        try {
            Optional<String> found = search.settingFor(bpp);
            if (found.isEmpty()) {
                return Optional.empty();
            }
            String setting = found.get();
            return Optional.of(
                    new Shot(bpp, codec.id(), setting, measure(codec, setting), cached.crop(codec, setting, window)));
        } catch (IOException _) {
            // The setting was our guess. A codec may take none but those it was declared with.
            return Optional.empty();
        }
    }

    private Measurement measure(Codec codec, String setting) throws IOException {
        return cached.measure(codec, setting, Optional.of(window));
    }
}
