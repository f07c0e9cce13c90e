package io.github.jlic.models.layers;

import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;

/**
 * The arithmetic of everything that leads to a mean or to the choice of a table: floats for training and search,
 * {@link FixedPoint} for coding.
 *
 * <p>Between {@link #enter} and {@link #leave} values are in the arithmetic's own units. There a network may use this
 * object's layers, ReLU, sums of up to {@link FixedPoint#MAX_TERMS} values and anything that only moves values about.
 */
public interface EntropyArithmetic extends Arithmetic {
    /** Converts symbols, or decoded values (symbols plus means), to this arithmetic's units. */
    Tensor enter(Tensor values);

    /** The same arithmetic and units for a small layer that needs all the precision it can get. */
    EntropyArithmetic precise();

    /** Converts a result back. */
    Tensor leave(Tensor values);

    /**
     * A function of the size of a symbol. It takes symbols, and its result is in this arithmetic's units.
     *
     * @param differentiable the function on tensors
     * @param exact the same on one size, written with {@link StrictMath}
     */
    Layer ofMagnitude(String name, Layer differentiable, IntToDoubleFunction exact);

    /** The coder's tables. They are made once, when a model is finished, so {@code make} must use {@link StrictMath}. */
    Supplier<CdfTables> tables(String name, Supplier<List<CdfTable>> make);

    /** Thresholds that choose a table by a result of the network. The same rule holds for {@code make}. */
    Supplier<Thresholds> thresholds(String name, Supplier<double[]> make);
}
