package io.github.jlic.models.layers;

import io.github.jlic.entropy.CdfTable;
import io.github.jlic.entropy.CdfTables;
import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Floating point: differentiable, but not the same on every machine, so never allowed to drive the coder. */
public enum Floats implements EntropyArithmetic {
    /** 32 bits. */
    SINGLE,
    /** 16-bit brain floats: about twice as fast on a CPU that has them, and far slower on others. */
    BFLOAT16;

    /** The faster of the two on the current backend and device. */
    public static Floats fastest() {
        return Scope.backend().prefersBfloat16() ? BFLOAT16 : SINGLE;
    }

    @Override
    public Layer convolution(Kernel kernel) {
        Filter.Weights weights = kernel.convolution().with(narrow(kernel.weight()), narrow(kernel.bias()));
        Filter filter = Scope.backend().filter(weights, Filter.Sums.FLOATS);
        return new Convolving((x, rectify, addend) -> filter.apply(narrow(x), rectify, addend), false);
    }

    @Override
    public Layer gatedBlock(Kernel expand, Kernel spatial, Kernel project) {
        Optional<UnaryOperator<Tensor>> fused = this == SINGLE
                ? Scope.backend().gatedBlock(expand.weights(), spatial.weights(), project.weights())
                : Optional.empty();
        return fused.<Layer>map(block -> block::apply)
                .orElseGet(() -> EntropyArithmetic.super.gatedBlock(expand, spatial, project));
    }

    @Override
    public Tensor narrow(Tensor x) {
        return this == SINGLE ? x.asFloat() : x.asBfloat16();
    }

    @Override
    public Tensor enter(Tensor values) {
        return narrow(values);
    }

    @Override
    public EntropyArithmetic precise() {
        return SINGLE;
    }

    @Override
    public Tensor leave(Tensor values) {
        return values.asFloat();
    }

    @Override
    public Layer function(String name, Grid grid, Layer differentiable, DoubleUnaryOperator exact) {
        return x -> narrow(differentiable.apply(x));
    }

    @Override
    public Supplier<CdfTables> tables(String name, Supplier<List<CdfTable>> make) {
        return () -> {
            throw cannotCode();
        };
    }

    @Override
    public Supplier<Thresholds> thresholds(String name, Supplier<double[]> make) {
        return () -> {
            throw cannotCode();
        };
    }

    private static IllegalStateException cannotCode() {
        return new IllegalStateException("a network in floating point cannot drive the entropy coder");
    }
}
