package io.github.jlic.models;

import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.RateEstimate;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** How many more bits a model's entropy network takes in exact integers than in the floats that it was trained in. */
public final class RoundingCost {
    private static final double MOST = 0.02;
    private static final int SIDE = 256;
    private static final int LEAVES = 1500;

    private RoundingCost() {}

    /** Refuses a model whose values do not fit its architecture's integers. */
    public static void requireSmall(ModelFile file) throws ModelException {
        double cost = of(file);
        if (!(cost <= MOST)) {
            throw new ModelException(String.format(
                    Locale.ROOT,
                    "cannot use model %s: in exact integers it takes %.1f%% more bits than in floats, and %.0f%% is the most",
                    file.name(),
                    100 * cost,
                    100 * MOST));
        }
    }

    /** The share, on a generated picture and for the worse tune. */
    public static double of(ModelFile file) throws ModelException {
        Rate rate = file.architecture().rate();
        try (Model model = Model.load(file);
                Scope scope = new Scope(model.backend())) {
            return scope.own(() -> {
                Tensor pixels = deadLeaves().plus(-rate.offset()).times(1 / rate.divisor(Rate.Variable.TYPICAL_STEP));
                ConditionalNetwork floats = file.architecture()
                        .buildConditional(
                                file.dimensions(),
                                Materials.floats(new StoredParameters(file.tensors()), Floats.SINGLE));
                double worst = Double.NEGATIVE_INFINITY;
                for (boolean look : file.hasTunes() ? List.of(false, true) : List.of(false)) {
                    Conditions conditions = Conditions.of(look, Rate.Variable.TYPICAL_STEP);
                    Tensor latent = floats.given(conditions).analysis().apply(pixels);
                    worst = Math.max(
                            worst,
                            bits(model.network(conditions), latent, scope)
                                            / bits(floats.given(conditions), latent, scope)
                                    - 1);
                }
                return worst;
            });
        }
    }

    private static double bits(Network network, Tensor latent, Scope scope) {
        RateEstimate estimate = new RateEstimate(RateEstimate.Mode.EXACT, new SplittableRandom(0), scope);
        network.latentCodec().code(Latent.of(latent), estimate);
        return estimate.bits().item();
    }

    /** Shaded discs of all sizes that hide each other, which have the statistics of a photograph. */
    private static Tensor deadLeaves() {
        SplittableRandom random = new SplittableRandom(0);
        float[] rgb = new float[3 * SIDE * SIDE];
        for (int leaf = 0; leaf < LEAVES; leaf++) {
            int radius = leaf == 0 ? 2 * SIDE : (int) (3 / Math.sqrt(random.nextDouble(1e-3, 1)));
            int centreX = random.nextInt(SIDE);
            int centreY = random.nextInt(SIDE);
            double light = random.nextDouble(50, 190);
            double[] colour = random.doubles(3, light - 25, light + 25).toArray();
            for (int y = Math.max(0, centreY - radius); y < Math.min(SIDE, centreY + radius); y++) {
                for (int x = Math.max(0, centreX - radius); x < Math.min(SIDE, centreX + radius); x++) {
                    double cover = Math.clamp(radius - Math.hypot(x - centreX, y - centreY), 0, 1);
                    for (int c = 0, at = 3 * (y * SIDE + x); c < 3; c++, at++) {
                        rgb[at] += (float) (cover * (colour[c] + 20.0 * (y - centreY) / radius - rgb[at]));
                    }
                }
            }
        }
        return Tensor.ofInterleaved(rgb, new Extent(1, 3, SIDE, SIDE));
    }
}
