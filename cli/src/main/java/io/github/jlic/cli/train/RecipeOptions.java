package io.github.jlic.cli.train;

import static java.util.Objects.requireNonNullElse;

import io.github.jlic.models.Rate;
import io.github.jlic.train.Recipe;
import io.github.jlic.train.optim.Optimiser;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that change a recipe: the standard one, or that of the run being resumed. */
final class RecipeOptions {
    @Option(names = "--minutes", paramLabel = "N", description = "How long to train (default: 10).")
    private @Nullable Double minutes;

    @Option(names = "--steps", paramLabel = "N", description = "Train for a number of steps instead.")
    private @Nullable Integer steps;

    @Option(
            names = "--metric",
            paramLabel = "mse|ms-ssim|ssimulacra2",
            converter = MetricName.class,
            description = "The distortion to lower (default: mse). The tune for the eye keeps its own.")
    private Recipe.@Nullable Metric metric;

    @Option(names = "--seed", paramLabel = "N", description = "Seed of all random choices (default: 0).")
    private @Nullable Long seed;

    @Option(
            names = "--level",
            paramLabel = "1..8",
            description = "For a fixed-rate architecture: CompressAI's quality, which sets lambda (default: 3).")
    private @Nullable Integer level;

    @Option(
            names = "--graphics",
            paramLabel = "SHARE",
            description = "Share of crops, 0 to 1, that are generated text, charts and shapes (default: 0).")
    private @Nullable Double graphics;

    @Option(names = "--optimiser", paramLabel = "soap|adam", description = "Default: soap; adam at a fixed rate.")
    private Optimiser.@Nullable Kind optimiser;

    @Option(names = "--learning-rate", paramLabel = "X", description = "The peak learning rate.")
    private @Nullable Double learningRate;

    @Option(names = "--batch", paramLabel = "N", description = "Crops per step.")
    private @Nullable Integer batch;

    @Option(names = "--crop", paramLabel = "PIXELS", description = "Side of a crop, a multiple of 16.")
    private @Nullable Integer crop;

    @Option(
            names = "--noise",
            negatable = true,
            description = "Estimate the rate with uniform noise, not from rounded symbols (default at a fixed rate).")
    private @Nullable Boolean noise;

    Recipe forNewRun(Rate rate, boolean fromScratch) {
        if (level != null && rate instanceof Rate.Variable) {
            throw new IllegalArgumentException("--level is for fixed-rate models; this one learns all qualities");
        }
        return applyTo(Recipe.standard(rate, fromScratch, requireNonNullElse(metric, Recipe.Metric.MSE)));
    }

    Recipe applyTo(Recipe base) {
        if (minutes != null && steps != null) {
            throw new IllegalArgumentException("give either --minutes or --steps");
        }
        return new Recipe(
                steps != null ? 0 : requireNonNullElse(minutes, base.minutes()),
                minutes != null ? 0 : requireNonNullElse(steps, base.steps()),
                requireNonNullElse(metric, base.metric()),
                requireNonNullElse(level, base.level()),
                requireNonNullElse(noise, base.noise()),
                requireNonNullElse(optimiser, base.optimiser()),
                requireNonNullElse(learningRate, base.learningRate()),
                requireNonNullElse(batch, base.batch()),
                requireNonNullElse(crop, base.crop()),
                requireNonNullElse(graphics, base.graphics()),
                base.poolSize(),
                requireNonNullElse(seed, base.seed()));
    }

    static final class MetricName implements ITypeConverter<Recipe.Metric> {
        @Override
        public Recipe.Metric convert(String name) {
            return switch (name.toLowerCase(Locale.ROOT)) {
                case "mse" -> Recipe.Metric.MSE;
                case "ms-ssim" -> Recipe.Metric.MS_SSIM;
                case "ssimulacra2" -> Recipe.Metric.SSIMULACRA2;
                default -> throw new TypeConversionException("expected mse, ms-ssim or ssimulacra2");
            };
        }
    }
}
