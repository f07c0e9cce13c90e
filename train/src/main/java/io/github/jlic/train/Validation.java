package io.github.jlic.train;

import static java.util.Objects.requireNonNullElse;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.quality.Bjontegaard;
import io.github.jlic.codec.quality.Curve;
import io.github.jlic.codec.quality.Delta;
import io.github.jlic.codec.quality.Distortion;
import io.github.jlic.codec.quality.Metric;
import io.github.jlic.models.Model;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.Rate;
import io.github.jlic.models.coding.Quality;
import io.github.jlic.models.coding.TiledCoder;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/** Measures models on held-out pictures, by real round trips and by the metric that training lowers. */
record Validation(List<Picture> pictures, Recipe recipe, int threads) {
    /** A picture that comes back unchanged counts with this quality. */
    private static final double BEST_DECIBELS = 70;

    /**
     * Points at four qualities, or the one point of a fixed-rate model.
     *
     * @throws ModelException if the model fails a round trip
     */
    List<Curve.Point> curve(ModelFile file) throws ModelException {
        try (Model model = Model.load(file)) {
            var coder = new TiledCoder(model, threads);
            return steps(file.architecture().rate()).stream()
                    .map(step -> point(coder, step))
                    .toList();
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            Throwable cause = e instanceof CompletionException ? requireNonNullElse(e.getCause(), e) : e;
            throw new ModelException("model " + file.name() + " cannot code: " + cause.getMessage(), e);
        }
    }

    /** Whether a model is better than a similar one. Single points trade a decibel for about a sixth of the size. */
    static boolean isBetter(List<Curve.Point> test, List<Curve.Point> anchor) {
        if (Bjontegaard.rate(new Curve(test), new Curve(anchor)) instanceof Delta.Value delta) {
            return delta.value() < 0;
        }
        return Math.log(test.getFirst().bpp() / anchor.getFirst().bpp())
                < (test.getFirst().quality() - anchor.getFirst().quality()) / 6;
    }

    /** Whether a model is worse than one that may be far from it: by BD-rate, or else by the loss of the recipe. */
    boolean isWorse(Rate rate, List<Curve.Point> test, List<Curve.Point> anchor) {
        return Bjontegaard.rate(new Curve(test), new Curve(anchor)) instanceof Delta.Value delta
                ? delta.value() > 0
                : logLoss(rate, test) > logLoss(rate, anchor);
    }

    private static List<Double> steps(Rate rate) {
        return rate instanceof Rate.Variable
                ? Stream.of(15, 35, 55, 75).map(Quality::step).toList()
                : List.of(1.0);
    }

    private Curve.Point point(TiledCoder coder, double step) {
        double bpp = 0;
        double quality = 0;
        for (Picture picture : pictures) {
            RoundTrip trip = RoundTrip.of(picture, coder, step);
            bpp += trip.bpp();
            quality += decibels(Distortion.between(picture, trip.decoded()));
        }
        return new Curve.Point(bpp / pictures.size(), quality / pictures.size());
    }

    private double logLoss(Rate rate, List<Curve.Point> curve) {
        List<Double> steps = steps(rate);
        double peak = recipe.metric() == Recipe.Metric.MSE ? 255 * 255 : 1;
        double sum = 0;
        for (int i = 0; i < curve.size(); i++) {
            double distortion = peak * Math.pow(10, -curve.get(i).quality() / 10);
            sum += Math.log(curve.get(i).bpp() + lambda(rate, steps.get(i)) * distortion);
        }
        return sum;
    }

    /** That of {@link Objective} within 10%, as its tables are nearly geometric. */
    private double lambda(Rate rate, double step) {
        double ofMse = rate instanceof Rate.Variable
                ? Rate.Variable.DISTORTION_WEIGHT / (step * step)
                : 0.0018 * Math.pow(1.93, recipe.level() - 1);
        return recipe.metric() == Recipe.Metric.MSE ? ofMse : 1280 * ofMse;
    }

    private double decibels(Distortion distortion) {
        Metric measure = recipe.metric() == Recipe.Metric.MSE ? Metric.PSNR_RGB : Metric.MS_SSIM_RGB;
        // No held-out picture is smaller than a crop, which is large enough for its metric.
        return Math.min(measure.decibels(measure.of(distortion).orElseThrow()), BEST_DECIBELS);
    }
}
