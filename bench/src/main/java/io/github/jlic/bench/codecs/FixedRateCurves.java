package io.github.jlic.bench.codecs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/**
 * Decides which fixed-rate models are points of one curve: those of one architecture at different rates. A model's file
 * tells neither its rate nor its loss, so a trial and the names stand in.
 */
final class FixedRateCurves {
    /** Sizes within this factor are one rate. Neighbours in CompressAI's series differ by about 1.4. */
    private static final double SAME_RATE = 1.12;

    /** A model, and the size of its file for a picture that is the same for all. */
    record Trial<M>(M model, String architecture, String name, int bytes) {
        /** The name without its numbers and checksum. */
        String series() {
            return name.replaceAll("\\p{XDigit}{8}|\\d+", "");
        }

        boolean hasRateOf(Trial<M> other) {
            return Math.max(bytes, other.bytes) < SAME_RATE * Math.min(bytes, other.bytes);
        }
    }

    private FixedRateCurves() {}

    static <M> List<List<M>> join(List<Trial<M>> trials) {
        return group(trials, Trial::architecture).stream()
                .flatMap(kind -> bySeries(kind).stream())
                .flatMap(series -> byRate(series).stream())
                .map(curve -> curve.stream().map(Trial::model).toList())
                .toList();
    }

    /** Names count only where they make several series, such as mse-1, mse-2, ms-ssim-1 and ms-ssim-2. */
    private static <M> Collection<List<Trial<M>>> bySeries(List<Trial<M>> trials) {
        Collection<List<Trial<M>>> series = group(trials, Trial::series);
        return series.stream().filter(members -> members.size() > 1).count() > 1 ? series : List.of(trials);
    }

    /** Each model joins the first curve that lacks its rate. */
    private static <M> List<List<Trial<M>>> byRate(List<Trial<M>> trials) {
        List<List<Trial<M>>> curves = new ArrayList<>();
        for (Trial<M> trial : trials) {
            curves.stream()
                    .filter(curve -> curve.stream().noneMatch(trial::hasRateOf))
                    .findFirst()
                    .ifPresentOrElse(curve -> curve.add(trial), () -> curves.add(new ArrayList<>(List.of(trial))));
        }
        return curves;
    }

    private static <M> Collection<List<Trial<M>>> group(List<Trial<M>> trials, Function<Trial<M>, String> key) {
        return trials.stream()
                .collect(groupingBy(key, LinkedHashMap::new, toList()))
                .values();
    }
}
