package io.github.jlic.models.layers;

import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Exact integer arithmetic from integers stored in the model file, so that every machine picks the same tables and
 * means. A value is an integer count of {@code 2^-fractionBits}, held in a float tensor and always below 2^24.
 *
 * <p>Building a network on {@link #deriving} quantises it. That needs no sample images, and gives the same integers on
 * every machine. docs/learned-layer.md has the rules.
 */
public final class FixedPoint implements EntropyArithmetic {
    /** What the names of all stored integers start with. */
    public static final String PREFIX = "exact.";

    /** How many outputs of convolutions a network may add up. */
    public static final int MAX_TERMS = 32;

    static final int MAX_OUTPUT = Filter.MAX_FLOORED;

    /** With the weights of an output adding up to this, inputs of 12 bits take the fast route of 32-bit floats. */
    private static final int WEIGHT_BUDGET = 1 << 12;

    private static final int PRECISE_WEIGHT_BUDGET = 1 << 15;

    private static final int FAITHFUL_WEIGHT_BUDGET = 1 << 22;

    private final Map<String, StoredTensor> tensors;
    private final StoredParameters stored;
    private final boolean derive;
    private final float unit;
    private final int weightBudget;

    private FixedPoint(Map<String, StoredTensor> tensors, float unit, boolean derive, int weightBudget) {
        this.tensors = tensors;
        this.stored = new StoredParameters(tensors);
        this.derive = derive;
        this.unit = unit;
        this.weightBudget = weightBudget;
    }

    /** Uses the integers among {@code tensors}. */
    public static FixedPoint reading(Map<String, StoredTensor> tensors, int fractionBits) {
        return new FixedPoint(tensors, 1 << fractionBits, false, WEIGHT_BUDGET);
    }

    /** Makes the integers from the float weights and adds them to {@code tensors}. */
    public static FixedPoint deriving(Map<String, StoredTensor> tensors, int fractionBits) {
        return new FixedPoint(tensors, 1 << fractionBits, true, WEIGHT_BUDGET);
    }

    /** The largest symbol that, with a mean added, stays exact. No stream may hold a larger one. */
    public static int maxSymbol(int fractionBits) {
        return 1 << (22 - fractionBits);
    }

    @Override
    public Layer convolution(Kernel kernel) {
        String name = PREFIX + kernel.name();
        Convolution convolution = kernel.convolution();
        if (derive) {
            IntegerKernel integers = IntegerKernel.quantise(kernel, unit, weightBudget);
            tensors.put(name + ".weight", StoredTensor.of(integers.weights(), convolution.weightShape()));
            putVector(name + ".bias", integers.biases());
            putVector(name + ".shift", integers.shifts());
        }
        Supplier<IntegerKernel> read = () -> new IntegerKernel(
                convolution,
                stored.get(name + ".weight", convolution.weightShape()).toInts(),
                stored.get(name + ".bias", convolution.outputs()).toInts(),
                stored.get(name + ".shift", convolution.outputs()).toInts());
        // Faithful weights are too large for 32 bits on almost any input.
        return IntegerKernel.layer(
                read, weightBudget != FAITHFUL_WEIGHT_BUDGET && Scope.backend().hasExactSingleSums());
    }

    @Override
    public Tensor enter(Tensor values) {
        return values.times(unit);
    }

    @Override
    public EntropyArithmetic precise() {
        return new FixedPoint(tensors, unit, derive, PRECISE_WEIGHT_BUDGET);
    }

    @Override
    public EntropyArithmetic faithful() {
        return new FixedPoint(tensors, unit, derive, FAITHFUL_WEIGHT_BUDGET);
    }

    @Override
    public boolean isExact() {
        return true;
    }

    @Override
    public Tensor snap(Tensor values) {
        return values.round();
    }

    @Override
    public Tensor constantMeans(String name, int count, Supplier<float[]> make) {
        if (derive) {
            float[] means = make.get();
            putVector(
                    PREFIX + name,
                    round(IntStream.range(0, count).mapToDouble(i -> means[i]).toArray()));
        }
        int[] units = bounded(name, count);
        float[] means = new float[count];
        for (int i = 0; i < count; i++) {
            means[i] = units[i] / unit;
        }
        return Tensor.of(means, count);
    }

    @Override
    public Tensor leave(Tensor values) {
        return values.times(1 / unit);
    }

    @Override
    public Layer function(String name, Grid grid, Layer differentiable, DoubleUnaryOperator exact) {
        if (derive) {
            putVector(
                    PREFIX + name,
                    round(IntStream.range(0, grid.count())
                            .mapToDouble(grid::point)
                            .map(exact)
                            .toArray()));
        }
        int[] table = bounded(name, grid.count());
        return x -> Tensor.ofInterleaved(
                x.extent(), results -> x.readInterleaved(numbers -> grid.lookUp(numbers, table, results)));
    }

    /** Tables are stored end to end, each as its first symbol, its number of slots and their frequencies. */
    @Override
    public Supplier<CdfTables> tables(String name, Supplier<List<CdfTable>> make) {
        if (derive) {
            IntStream.Builder packed = IntStream.builder();
            for (CdfTable table : make.get()) {
                packed.add(table.firstSymbol()).add(table.frequencies().length);
                Arrays.stream(table.frequencies()).forEach(packed);
            }
            putVector(PREFIX + name, packed.build().toArray());
        }
        CdfTables tables = new CdfTables(storedTables(name));
        return () -> tables;
    }

    private List<CdfTable> storedTables(String name) {
        int[] packed = stored.get(PREFIX + name).toInts();
        List<CdfTable> list = new ArrayList<>();
        try {
            for (int at = 0; at < packed.length; at += 2 + packed[at + 1]) {
                int slots = Math.min(packed[at + 1], CdfTable.TOTAL + 1);
                list.add(new CdfTable(packed[at], Arrays.copyOfRange(packed, at + 2, at + 2 + slots)));
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new WeightsException("the tables in " + PREFIX + name + " are damaged");
        }
        return list;
    }

    @Override
    public Supplier<Thresholds> thresholds(String name, Supplier<double[]> make) {
        if (derive) {
            putVector(PREFIX + name, round(make.get()));
        }
        int[] values = stored.get(PREFIX + name).toInts();
        int tables = storedTables(name.replace("thresholds", "tables")).size();
        if (values.length + 1 != tables) {
            throw new WeightsException("the " + values.length + " thresholds in " + PREFIX + name + " do not fit its "
                    + tables + " tables");
        }
        Thresholds thresholds = new Thresholds(values, unit);
        return () -> thresholds;
    }

    private int[] bounded(String name, int count) {
        int[] values = stored.get(PREFIX + name, count).toInts();
        for (int value : values) {
            if (Math.abs((long) value) > MAX_OUTPUT) {
                throw new WeightsException("tensor " + PREFIX + name + " is out of range");
            }
        }
        return values;
    }

    private int[] round(double[] values) {
        return Arrays.stream(values).mapToInt(v -> (int) Math.rint(v * unit)).toArray();
    }

    private void putVector(String name, int[] values) {
        tensors.put(name, StoredTensor.of(values, values.length));
    }
}
