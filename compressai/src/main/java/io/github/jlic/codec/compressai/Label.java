package io.github.jlic.codec.compressai;

import io.github.jlic.compressai.zoo.ZooModel;
import io.github.jlic.models.ModelFile;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a CompressAI file says of its weights. CompressAI's decoder picks a model of its zoo by it; jlic codes with the
 * model that it is given.
 *
 * @param metric {@code mse} or {@code ms-ssim}
 * @param quality from 1 to 16
 */
public record Label(String metric, int quality) {
    private static final List<String> METRICS = List.of("mse", "ms-ssim");
    private static final int QUALITY_BITS = 4;
    private static final int MAX_QUALITY = 1 << QUALITY_BITS;
    private static final Pattern TEXT = Pattern.compile("(.*)-(\\d\\d?)");

    /** Checks the ranges. */
    public Label {
        if (!METRICS.contains(metric) || quality < 1 || quality > MAX_QUALITY) {
            throw malformed();
        }
    }

    /** Parses text such as {@code mse-3}. */
    public static Label parse(String text) {
        Matcher matcher = TEXT.matcher(text);
        if (!matcher.matches()) {
            throw malformed();
        }
        return new Label(matcher.group(1), Integer.parseInt(matcher.group(2)));
    }

    /** The label of a model that has the name or the file name of one in the zoo, and {@code mse-3} for any other. */
    public static Label of(ModelFile model) {
        return ZooModel.all().stream()
                .filter(listed ->
                        model.name().equals(listed.name()) || model.name().endsWith(listed.file()))
                .map(listed -> new Label(listed.metric(), listed.quality()))
                .findFirst()
                .orElse(new Label("mse", 3));
    }

    static Optional<Label> unpack(int packed) {
        int metric = packed >> QUALITY_BITS;
        return metric < METRICS.size()
                ? Optional.of(new Label(METRICS.get(metric), packed % MAX_QUALITY + 1))
                : Optional.empty();
    }

    int pack() {
        return METRICS.indexOf(metric) << QUALITY_BITS | (quality - 1);
    }

    private static IllegalArgumentException malformed() {
        return new IllegalArgumentException("a label is mse-Q or ms-ssim-Q, with Q from 1 to " + MAX_QUALITY);
    }

    @Override
    public String toString() {
        return metric + "-" + quality;
    }
}
