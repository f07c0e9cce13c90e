package io.github.jlic.train;

import io.github.jlic.codec.EncodeOptions;
import io.github.jlic.codec.Jlic;
import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.quality.Bjontegaard;
import io.github.jlic.codec.quality.Curve;
import io.github.jlic.codec.quality.Delta;
import io.github.jlic.codec.quality.Distortion;
import io.github.jlic.codec.quality.Metric;
import io.github.jlic.models.ModelFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Measures models on held-out pictures, with real files and by the metric that training lowers. */
record Validation(List<Picture> pictures, Recipe.Metric metric, int threads) {
    /** A picture that comes back unchanged counts with this quality. */
    private static final double BEST_DECIBELS = 70;

    /** Points at four qualities, or the one point of a fixed-rate model. */
    List<Curve.Point> curve(ModelFile model) throws IOException {
        List<EncodeOptions> settings = model.variableRate()
                ? Stream.of(15, 35, 55, 75).map(EncodeOptions::quality).toList()
                : List.of(EncodeOptions.DEFAULT);
        List<Curve.Point> points = new ArrayList<>();
        try (Jlic jlic = Jlic.builder().model(model).threads(threads).open()) {
            for (EncodeOptions options : settings) {
                double bpp = 0;
                double quality = 0;
                for (Picture picture : pictures) {
                    byte[] file = jlic.encode(picture, options);
                    bpp += (double) Byte.SIZE * file.length / picture.layout().pixels();
                    quality += decibels(Distortion.between(picture, jlic.decodePicture(file)));
                }
                points.add(new Curve.Point(bpp / pictures.size(), quality / pictures.size()));
            }
        }
        return points;
    }

    /** Whether one result is better than another. Single points trade a decibel for about a sixth of the size. */
    static boolean isBetter(List<Curve.Point> test, List<Curve.Point> anchor) {
        if (Bjontegaard.rate(new Curve(test), new Curve(anchor)) instanceof Delta.Value delta) {
            return delta.value() < 0;
        }
        return Math.log(test.get(0).bpp() / anchor.get(0).bpp())
                < (test.get(0).quality() - anchor.get(0).quality()) / 6;
    }

    private double decibels(Distortion distortion) {
        Metric measure = metric == Recipe.Metric.MSE ? Metric.PSNR_RGB : Metric.MS_SSIM_RGB;
        // No held-out picture is smaller than a crop, which is large enough for its metric.
        return Math.min(measure.decibels(measure.of(distortion).orElseThrow()), BEST_DECIBELS);
    }
}
