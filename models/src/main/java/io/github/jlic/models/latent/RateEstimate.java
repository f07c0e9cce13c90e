package io.github.jlic.models.latent;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A quantiser that writes nothing and adds up the bits of each image, differentiably. Use it for one pass. */
public final class RateEstimate implements Quantiser {
    /** How rounding, which has no gradient, is stood in for. */
    public enum Mode {
        /** Not at all: the bits and symbols of an encoder, for evaluation. */
        EXACT,
        /** The bits of the real symbols, with the distribution's surrogate slope; gradients pass through rounding. */
        HARD,
        /** Uniform noise in place of rounding. */
        NOISE
    }

    private final Mode mode;
    private final RandomGenerator random;

    /** The sum must outlive the scopes in which its terms are made. */
    private final Scope home;

    private @Nullable Tensor bits;

    /** Starts at zero bits. The running sum is kept in {@code home}. */
    public RateEstimate(Mode mode, RandomGenerator random, Scope home) {
        this.mode = mode;
        this.random = random;
        this.home = home;
    }

    /** The bits of each image of the batch so far. */
    public Tensor bits() {
        return bits == null ? Tensor.scalar(0) : bits;
    }

    @Override
    public Tensor symbols(Latent latent, Distribution distribution) {
        Tensor residuals = latent.known();
        if (mode == Mode.NOISE) {
            Tensor noisy = addNoise(residuals, distribution);
            count(distribution.bits(noisy));
            return noisy;
        }
        Extent extent = latent.extent();
        int[] symbols = distribution.round(residuals.detach());
        Tensor rounded = Tensor.ofInterleaved(symbols, extent);
        if (mode == Mode.EXACT) {
            count(distribution.bits(symbols, extent));
            return rounded;
        }
        Optional<Tensor> slope = distribution.slope(residuals.detach());
        if (slope.isPresent()) {
            Tensor surrogate = residuals.times(slope.get().detach()).sum(1, 2, 3);
            add(distribution.bits(symbols, extent).sum(1, 2, 3).plus(surrogate.minus(surrogate.detach())));
        } else {
            count(distribution.bits(addNoise(residuals, distribution)));
        }
        return rounded.withGradientOf(residuals);
    }

    @Override
    public Tensor observed(Tensor symbols) {
        return mode == Mode.HARD ? symbols.detach() : symbols;
    }

    private Tensor addNoise(Tensor residuals, Distribution distribution) {
        float width = (float) distribution.noiseWidth();
        float[] noise = new float[residuals.extent().count()];
        for (int i = 0; i < noise.length; i++) {
            noise[i] = (random.nextFloat() - 0.5f) * width;
        }
        return residuals.plus(Tensor.ofInterleaved(noise, residuals.extent()));
    }

    private void count(Tensor bitsOfEachSymbol) {
        add(bitsOfEachSymbol.sum(1, 2, 3));
    }

    private void add(Tensor more) {
        bits = home.own(() -> bits().plus(more));
    }
}
