package io.github.jlic.models.layers;

import java.util.random.RandomGenerator;

/** Where an untrained weight starts. */
@FunctionalInterface
public interface Initialiser {
    /** Zero, with which a residual branch starts as the identity. */
    Initialiser ZERO = constant(0);

    /** The value of the element at a row-major index. */
    double value(int index, RandomGenerator random);

    /** The same value everywhere. */
    static Initialiser constant(double value) {
        return (index, random) -> value;
    }

    /** Gaussian weights that keep the variance of a sum of {@code fanIn} inputs. */
    static Initialiser normal(int fanIn) {
        return (index, random) -> random.nextGaussian() / Math.sqrt(fanIn);
    }
}
