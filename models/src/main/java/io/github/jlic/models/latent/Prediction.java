package io.github.jlic.models.latent;

import io.github.jlic.models.tensor.Tensor;
import java.util.Optional;

/**
 * What a context says of a block of latent values: each is its mean plus a symbol times its step.
 *
 * @param distribution that of the symbols
 * @param steps none if all are 1
 */
public record Prediction(Tensor means, Distribution distribution, Optional<Tensor> steps) {
    /** Keeps a symbol times its step within what exact arithmetic can add a mean to. */
    private static final int MAX_OFFSET = 1 << 14;

    /** A prediction with steps of 1. */
    public Prediction(Tensor means, Distribution distribution) {
        this(means, distribution, Optional.empty());
    }

    /** What the symbols of these values should be near to. */
    public Tensor residuals(Tensor values) {
        Tensor offsets = values.minus(means);
        return steps.map(offsets::dividedBy).orElse(offsets);
    }

    /** How far symbols lie from their means. */
    public Tensor offsets(Tensor symbols) {
        return steps.map(step -> symbols.times(step).clamp(-MAX_OFFSET, MAX_OFFSET))
                .orElse(symbols);
    }
}
