package io.github.jlic.models.latent;

import io.github.jlic.entropy.BlockCode;
import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.entropy.Distributions;
import io.github.jlic.models.layers.EntropyArithmetic;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Codes every value of a channel with the same learned density, around that density's median (Ballé et al., 2018).
 *
 * <pre>
 * y ─► − median ─► symbols, by the channel's density ─► + median ─► ŷ
 * </pre>
 */
public final class FactorisedPrior implements LatentCodec, Distribution {

    private final String name;
    private final Density density;
    private final Tensor medians;
    private final Supplier<CdfTables> tables;

    /** Uses the tensors of a {@link Density} called {@code name}, and a checkpoint's {@code name.quantiles} if any. */
    public FactorisedPrior(Parameters weights, EntropyArithmetic entropy, String name, int channels) {
        this.name = name;
        Density learned = new Density(weights, name, channels);
        Tensor centres = entropy.constantMeans(
                name + ".medians",
                channels,
                () -> storedQuantiles(weights, name, channels, 1).orElseGet(() -> learned.quantiles(0.5)));
        density = learned;
        medians = centres.reshape(1, channels, 1, 1);
        tables = entropy.tables(name + ".tables", channels, () -> makeTables(learned, centres.toArray()));
    }

    /** One column of a checkpoint's quantiles: 0 is the low end of each channel, 1 its median and 2 its high end. */
    public static Optional<float[]> storedQuantiles(Parameters weights, String name, int channels, int column) {
        return weights.extra(name + ".quantiles", channels, 1, 3).map(all -> {
            float[] quantiles = new float[channels];
            for (int channel = 0; channel < channels; channel++) {
                quantiles[channel] = all[3 * channel + column];
            }
            return quantiles;
        });
    }

    private static List<CdfTable> makeTables(Density density, float[] medians) {
        List<DoubleUnaryOperator> logits = density.exactLogits();
        return IntStream.range(0, medians.length)
                .mapToObj(channel -> Distributions.factorised(
                        v -> 1 / (1 + StrictMath.exp(-logits.get(channel).applyAsDouble(v + medians[channel]))), 0))
                .toList();
    }

    /** What the names of its tensors start with. */
    public String name() {
        return name;
    }

    /** The density of the values, not of the symbols. */
    public Density density() {
        return density;
    }

    /** What is taken from each channel before rounding. */
    public float[] medians() {
        return medians.toArray();
    }

    @Override
    public Tensor code(Latent latent, Quantiser quantiser) {
        return quantiser.symbols(latent, medians, this).plus(medians);
    }

    @Override
    public Tensor bits(Tensor symbols) {
        Extent extent = symbols.extent();
        Tensor values = symbols.plus(medians).permute(1, 0, 2, 3).reshape(extent.channels(), 1, -1);
        return Likelihoods.bits(mass(density.logits(values.plus(-0.5)), density.logits(values.plus(0.5))))
                .reshape(extent.channels(), extent.batch(), extent.height(), extent.width())
                .permute(1, 0, 2, 3);
    }

    /** Subtracts in the nearer tail, where sigmoids are small and keep their digits. */
    private static Tensor mass(Tensor lowerLogits, Tensor upperLogits) {
        Tensor side =
                Operation.POSITIVE.of(lowerLogits.plus(upperLogits)).times(-2).plus(1);
        return side.times(upperLogits)
                .sigmoid()
                .minus(side.times(lowerLogits).sigmoid())
                .abs();
    }

    @Override
    public BlockCode code(Extent extent) {
        return Distribution.byChannel(tables.get(), extent);
    }
}
