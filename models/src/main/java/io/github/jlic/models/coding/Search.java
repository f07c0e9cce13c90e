package io.github.jlic.models.coding;

import io.github.jlic.models.Model;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.tensor.Autograd;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a tile's latent and summary that cost less than the analysis's, by annealed Langevin dynamics.
 *
 * <p>Each level of effort adds one round of annealing to those below it. Every round ends with a real encoding and the
 * best is kept, so more effort is never worse. The settings were chosen on validation images.
 */
final class Search {
    private static final int[] ROUND_STEPS = {3, 5, 8, 12, 20, 32, 60, 100, 200};

    /** The summary moves in this first part of a round; in the rest the latent settles around its rounded values. */
    private static final double SUMMARY_PART = 0.7;

    /** In bits, for a fixed-rate model, whose latent is not in the units of its pixels. */
    private static final double TYPICAL_VARIANCE_COST = 4;

    private static final double RATE = 0.06;

    /** Noise is tried only once plain descent has little left to find. */
    private static final int COLD_ROUNDS = 6;

    private static final double TEMPERATURE = 0.03;

    /** A stream and the latent that it decodes to. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Encoding(byte[] stream, Tensor decoded) {
        double bits() {
            return (double) Byte.SIZE * stream.length;
        }
    }

    private final Model model;
    private final UnaryOperator<Tensor> squaredError;
    private final Scope home;
    private final Walker latent;
    private final SplittableRandom random = new SplittableRandom(0);
    private @Nullable Walker summary;

    /**
     * Starts at what the analysis gave. Use it within {@code home}.
     *
     * @param squaredError from a decoded latent to the sum of squared errors of the scaled pixels, differentiably
     */
    Search(Model model, Tensor analysed, UnaryOperator<Tensor> squaredError, Scope home) {
        this.model = model;
        this.squaredError = squaredError;
        this.home = home;
        this.latent = new Walker(analysed);
    }

    /** How many steps a tile takes. */
    static int steps(int effort) {
        return Arrays.stream(ROUND_STEPS, 0, effort).sum();
    }

    Encoding run(Settings settings, Runnable afterStep) {
        Encoding best = encode();
        double firstError = error(best);
        double lambda = lambda(settings, best.bits() / firstError);
        double bestCost = best.bits() + lambda * firstError;
        for (int round = 0; round < settings.effort(); round++) {
            for (int step = 1; step <= ROUND_STEPS[round]; step++) {
                step(lambda, (double) step / ROUND_STEPS[round], round < COLD_ROUNDS ? 0 : TEMPERATURE);
                afterStep.run();
            }
            Encoding candidate = encode();
            double cost = candidate.bits() + lambda * error(candidate);
            if (cost < bestCost) {
                best = candidate;
                bestCost = cost;
            }
        }
        return best;
    }

    /** The bits that a unit of squared error is worth. */
    private double lambda(Settings settings, double bitsPerError) {
        // A fixed-rate model does not say what it was trained for, so it gets the usual slope of a photograph's curve.
        return model.file().variableRate()
                ? Settings.bitsPerError(settings.nominalStep() / settings.step())
                : 0.65 * bitsPerError;
    }

    private void step(double lambda, double cooled, double firstTemperature) {
        double width = 0.3 * Math.pow(1.0 / 3, cooled);
        // The synthesis is close to orthonormal, so a symbol's variance adds about as much squared error.
        double varianceCost = model.file().variableRate() ? lambda * (0.3 + 0.4 * cooled) : TYPICAL_VARIANCE_COST;
        double temperature = firstTemperature * (1 - cooled);
        boolean moveSummary = cooled < SUMMARY_PART;
        try (Scope scope = new Scope()) {
            scope.own(() -> {
                SoftRounding soft = new SoftRounding(width, varianceCost, scope);
                SoftRounding softSummary = new SoftRounding(width, varianceCost / 5, scope);
                Walker side = summary;
                Tensor y = Autograd.variable(latent.position());
                Tensor z = side == null ? y : Autograd.variable(side.position());
                Quantiser summarise = (ignored, distribution) ->
                        moveSummary ? softSummary.symbols(Latent.of(z), distribution) : distribution.round(z.detach());
                Tensor decoded = model.differentiable()
                        .latentCodec()
                        .code(Latent.of(y), new WithSummary(y.extent(), summarise, soft));
                Autograd.backward(squaredError
                        .apply(decoded)
                        .times(lambda)
                        .plus(soft.cost())
                        .plus(softSummary.cost()));
                latent.step(y, RATE, temperature, random);
                if (side != null && moveSummary) {
                    side.step(z, RATE, temperature, random);
                }
                return decoded;
            });
        }
    }

    /** The real stream for the present position. */
    private Encoding encode() {
        SymbolWriter writer = new SymbolWriter(model.maxSymbol());
        Quantiser summarise = (analysed, distribution) -> {
            if (summary == null) {
                summary = home.own(() -> new Walker(analysed.known()));
            }
            return writer.symbols(Latent.of(summary.position()), distribution);
        };
        Tensor y = latent.position();
        Tensor decoded = Scope.result(
                () -> model.network().latentCodec().code(Latent.of(y), new WithSummary(y.extent(), summarise, writer)));
        return new Encoding(writer.finish(), decoded);
    }

    private double error(Encoding encoding) {
        return Scope.call(() -> squaredError.apply(encoding.decoded()).item());
    }
}
