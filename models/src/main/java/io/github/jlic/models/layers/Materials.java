package io.github.jlic.models.layers;

/**
 * What an architecture builds its network from. The caller's choice of these makes the one definition a codec, a
 * trainer's model or a search's.
 *
 * @param parameters the float weights
 * @param trunk for layers that carry the picture itself, and need full precision
 * @param branch for residual branches and other layers that tolerate 16-bit floats
 * @param entropy for layers that lead to a mean or to the choice of a table
 */
public record Materials(Parameters parameters, Arithmetic trunk, Arithmetic branch, EntropyArithmetic entropy) {
    /** Floating point throughout, with {@code fast} wherever less precision will do. */
    public static Materials floats(Parameters parameters, Floats fast) {
        return new Materials(parameters, Floats.SINGLE, fast, fast);
    }
}
