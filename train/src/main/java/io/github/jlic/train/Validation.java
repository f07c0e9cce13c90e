package io.github.jlic.train;

import io.github.jlic.codec.image.Picture;
import io.github.jlic.codec.loss.PerceptualLoss;
import io.github.jlic.codec.quality.Bjontegaard;
import io.github.jlic.codec.quality.Curve;
import io.github.jlic.codec.quality.Delta;
import io.github.jlic.codec.quality.Distortion;
import io.github.jlic.models.Model;
import io.github.jlic.models.ModelException;
import io.github.jlic.models.ModelFile;
import io.github.jlic.models.Rate;
import io.github.jlic.models.coding.Quality;
import io.github.jlic.models.coding.Settings;
import io.github.jlic.models.coding.TiledCoder;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.parallel.Workers;
import java.util.List;
import java.util.concurrent.CancellationException;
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
            var coder = new TiledCoder(model, new Workers(threads));
            List<Double> steps = steps(file.architecture().rate());
            // The curve is that of the recipe's metric, so the tune for the eye has only to code.
            if (file.hasTunes()) {
                point(coder, new Settings(true, steps.getFirst()));
            }
            return steps.stream()
                    .map(step -> point(coder, new Settings(false, step)))
                    .toList();
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new ModelException("model " + file.name() + " cannot code: " + e.getMessage(), e);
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

    private Curve.Point point(TiledCoder coder, Settings settings) {
        double bpp = 0;
        double quality = 0;
        for (Picture picture : pictures) {
            RoundTrip trip = RoundTrip.of(picture, coder, settings);
            bpp += trip.bpp();
            quality += decibels(picture, trip.decoded());
        }
        return new Curve.Point(bpp / pictures.size(), quality / pictures.size());
    }

    private double logLoss(Rate rate, List<Curve.Point> curve) {
        List<Double> steps = steps(rate);
        double peak = recipe.metric() == Recipe.Metric.MS_SSIM ? 1 : 255 * 255;
        Objective objective = new Objective(rate, recipe.metric(), recipe.level(), false);
        double sum = 0;
        for (int i = 0; i < curve.size(); i++) {
            double distortion = peak * Math.pow(10, -curve.get(i).quality() / 10);
            sum += Math.log(curve.get(i).bpp() + objective.lambda(steps.get(i)) * distortion);
        }
        return sum;
    }

    /** The distortion that training lowers, as a PSNR has it. */
    private double decibels(Picture original, Picture decoded) {
        // No held-out picture is smaller than a crop, which is large enough for its metric.
        double decibels = switch (recipe.metric()) {
            case MSE -> Distortion.psnr(Distortion.between(original, decoded).mse());
            case MS_SSIM ->
                -10
                        * Math.log10(1
                                - Distortion.between(original, decoded).msSsim().orElseThrow());
            case SSIMULACRA2 ->
                Distortion.psnr(Scope.call(() -> new PerceptualLoss()
                        .of(tensor(original), tensor(decoded))
                        .item()));
        };
        return Math.min(decibels, BEST_DECIBELS);
    }

    private static Tensor tensor(Picture picture) {
        return Tensor.ofInterleaved(
                picture.readRgb(0, 0, picture.width(), picture.height()),
                new Extent(1, 3, picture.height(), picture.width()));
    }
}
