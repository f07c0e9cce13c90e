package io.github.jlic.models.compatible;

import io.github.jlic.entropy.compressai.Cdf;
import io.github.jlic.models.latent.FactorisedPrior;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.WeightsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** CompressAI's tables for a factorised prior. */
final class ChannelTables {
    private static final double TAIL_MASS = 1e-9;
    private static final int MAX_SYMBOLS = 1 << 14;

    private ChannelTables() {}

    /** The checkpoint's, or else those that {@code update()} would make. */
    static List<Cdf> of(StoredParameters stored, FactorisedPrior prior) {
        return StoredTables.of(stored, prior.name(), prior.medians().length).orElseGet(() -> make(stored, prior));
    }

    private static List<Cdf> make(StoredParameters stored, FactorisedPrior prior) {
        float[] medians = prior.medians();
        int channels = medians.length;
        float[] lows = FactorisedPrior.storedQuantiles(stored, prior.name(), channels, 0)
                .orElseGet(() -> prior.density().quantiles(TAIL_MASS / 2));
        float[] highs = FactorisedPrior.storedQuantiles(stored, prior.name(), channels, 2)
                .orElseGet(() -> prior.density().quantiles(1 - TAIL_MASS / 2));
        int[] below = new int[channels];
        int[] lengths = new int[channels];
        for (int c = 0; c < channels; c++) {
            below[c] = reach(medians[c] - lows[c]);
            lengths[c] = below[c] + 1 + reach(highs[c] - medians[c]);
        }
        int longest = Arrays.stream(lengths).max().orElseThrow();
        float[] samples = new float[channels * longest];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = i % longest + (medians[i / longest] - below[i / longest]);
        }
        float[] masses = Scope.call(() -> {
            Tensor centres = Tensor.of(samples, channels, 1, longest);
            // In the engine, which rounds as CompressAI's does: the mass of each bin, and then that of both tails.
            Tensor lower = prior.density().logits(centres.plus(-0.5)).sigmoid();
            Tensor upperLogits = prior.density().logits(centres.plus(0.5));
            Tensor tails = lower.slice(2, 0, 1)
                    .plus(upperLogits.slice(2, longest - 1, longest).times(-1).sigmoid());
            return Tensor.concat(2, List.of(upperLogits.sigmoid().minus(lower).relu(), tails))
                    .toArray();
        });
        List<Cdf> tables = new ArrayList<>();
        for (int c = 0; c < channels; c++) {
            int row = c * (longest + 1);
            float[] probabilities = Arrays.copyOfRange(masses, row, row + lengths[c] + 1);
            probabilities[lengths[c]] = masses[row + longest];
            try {
                tables.add(Cdf.of(-below[c], probabilities));
            } catch (IllegalArgumentException e) {
                throw new WeightsException("the quantiles of " + prior.name() + " miss its density", e);
            }
        }
        return tables;
    }

    private static int reach(float distance) {
        if (distance > MAX_SYMBOLS / 2.0) {
            throw new WeightsException("the quantiles of its factorised prior are too far apart for a table");
        }
        return (int) Math.max(0, Math.ceil(distance));
    }
}
