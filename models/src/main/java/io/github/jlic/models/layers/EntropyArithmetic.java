package io.github.jlic.models.layers;

import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.WeightsException;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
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

    /** The same arithmetic and units with all but exact weights, for networks that were not designed to be rounded. */
    default EntropyArithmetic faithful() {
        return this;
    }

    /** Whether it gives the same results on every machine, and so may drive the coder. */
    default boolean isExact() {
        return false;
    }

    /** A vector of means that depend on nothing. The rule for {@code make} is that of {@link #tables}. */
    default Tensor constantMeans(String name, int count, Supplier<float[]> make) {
        return Tensor.of(make.get(), count);
    }

    /** Converts a result back. */
    Tensor leave(Tensor values);

    /**
     * A function of plain numbers, such as symbols or results that have left this arithmetic. Its own result is in this
     * arithmetic's units.
     *
     * @param differentiable the function on tensors
     * @param exact the same on one number, written with {@link StrictMath}, for a table at the points of {@code grid}
     */
    Layer function(String name, Grid grid, Layer differentiable, DoubleUnaryOperator exact);

    /** The coder's tables. They are made once, when a model is finished, so {@code make} must use {@link StrictMath}. */
    Supplier<CdfTables> tables(String name, Supplier<List<CdfTable>> make);

    /** Tables that are chosen by something other than thresholds, of which a model file must hold {@code count}. */
    default Supplier<CdfTables> tables(String name, int count, Supplier<List<CdfTable>> make) {
        Supplier<CdfTables> tables = tables(name, make);
        if (isExact() && tables.get().tables().size() != count) {
            throw new WeightsException("the tables " + name + " are damaged: there should be " + count);
        }
        return tables;
    }

    /**
     * Thresholds that choose a table by a result of the network. The same rule holds for {@code make}. Those named
     * {@code x.thresholds} choose among {@code x.tables}, which must have been asked for first.
     */
    Supplier<Thresholds> thresholds(String name, Supplier<double[]> make);
}
