package io.github.jlic.bench.run;

import io.github.jlic.bench.codecs.Codec;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Finds the setting at which a codec gives an image a wanted size. The points of a sweep are too far apart for that. */
final class SizeSearch {
    private static final int TARGETS = 3;
    private static final int MAX_TRIALS = 2;
    /** Distances are between natural logarithms of sizes. */
    private static final double GOOD = 0.03;

    private static final double ACCEPTABLE = 0.12;

    private final NavigableMap<Double, String> settingsByBpp = new TreeMap<>();
    private final Set<String> tried = new HashSet<>();
    private final Trial trial;

    interface Trial {
        double bppAt(String setting) throws IOException;
    }

    SizeSearch(List<String> settings, List<Measurement> sweep, Trial trial) {
        this.trial = trial;
        for (int i = 0; i < settings.size(); i++) {
            settingsByBpp.put(sweep.get(i).bpp(), settings.get(i));
        }
        tried.addAll(settings);
    }

    /** The powers of two, in bpp, that most codecs reach. Low ones are preferred: differences show there. */
    static List<Double> targets(Collection<SizeSearch> codecs) {
        Comparator<Double> byReach = Comparator.comparingLong(
                bpp -> codecs.stream().filter(codec -> codec.reaches(bpp)).count());
        return IntStream.rangeClosed(-8, 4)
                .mapToObj(power -> Math.pow(2, power))
                .filter(bpp -> codecs.stream().anyMatch(codec -> codec.reaches(bpp)))
                .sorted(byReach.reversed())
                .limit(TARGETS)
                .sorted()
                .toList();
    }

    /** Empty if no setting comes near. */
    Optional<String> settingFor(double bpp) throws IOException {
        for (int i = 0; i < MAX_TRIALS && distance(nearest(bpp), bpp) > GOOD; i++) {
            Optional<String> guess = interpolate(bpp);
            if (guess.isPresent() && tried.add(guess.get())) {
                settingsByBpp.put(trial.bppAt(guess.get()), guess.get());
            }
        }
        double nearest = nearest(bpp);
        return distance(nearest, bpp) <= ACCEPTABLE
                ? Optional.ofNullable(settingsByBpp.get(nearest))
                : Optional.empty();
    }

    private boolean reaches(double bpp) {
        return distance(nearest(bpp), bpp) <= ACCEPTABLE
                || (settingsByBpp.firstKey() < bpp && bpp < settingsByBpp.lastKey());
    }

    /** A whole number between whole numbers, since many programs take no others. */
    private Optional<String> interpolate(double bpp) {
        Map.Entry<Double, String> below = settingsByBpp.floorEntry(bpp);
        Map.Entry<Double, String> above = settingsByBpp.ceilingEntry(bpp);
        if (below == null || above == null || !Codec.isNumber(below.getValue()) || !Codec.isNumber(above.getValue())) {
            return Optional.empty();
        }
        double share = distance(bpp, below.getKey()) / distance(above.getKey(), below.getKey());
        double setting =
                (1 - share) * Double.parseDouble(below.getValue()) + share * Double.parseDouble(above.getValue());
        int decimals = (below.getValue() + above.getValue()).contains(".") ? 2 : 0;
        return Optional.of(BigDecimal.valueOf(setting)
                .setScale(decimals, RoundingMode.HALF_UP)
                .toPlainString());
    }

    private double nearest(double bpp) {
        return settingsByBpp.keySet().stream()
                .min(Comparator.comparingDouble(known -> distance(known, bpp)))
                .orElseThrow();
    }

    private static double distance(double a, double b) {
        return Math.abs(Math.log(a / b));
    }
}
