package io.github.jlic.models;

import io.github.jlic.models.layers.FixedPoint;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.weights.WeightsException;
import org.jspecify.annotations.Nullable;

/** A model in native memory, ready to code. Thread-safe, but close it only after its last user is done. */
public final class Model implements AutoCloseable {
    private final ModelFile file;
    private final Scope weights;
    private final Network network;
    private @Nullable Network differentiable;

    private Model(ModelFile file, Scope weights, Network network) {
        this.file = file;
        this.weights = weights;
        this.network = network;
    }

    /** Loads the engine if need be, and builds the network. */
    public static Model load(ModelFile file) throws ModelException {
        Engine.require();
        Architecture architecture = file.architecture();
        Materials materials = new Materials(
                new StoredParameters(file.tensors()),
                Floats.SINGLE,
                Floats.SINGLE,
                FixedPoint.reading(file.tensors(), architecture.fractionBits()));
        Scope weights = new Scope();
        try {
            return new Model(file, weights, weights.own(() -> architecture.build(file.dimensions(), materials)));
        } catch (WeightsException e) {
            weights.close();
            throw ModelFile.unusable(file.name(), e);
        }
    }

    /** What it was loaded from. */
    public ModelFile file() {
        return file;
    }

    /** The network, with its entropy model in exact integers. */
    public Network network() {
        return network;
    }

    /** The largest symbol that a stream may hold. */
    public int maxSymbol() {
        return FixedPoint.maxSymbol(file.architecture().fractionBits());
    }

    /** The network in floats, for gradients with respect to its symbols. Built on first use. */
    public synchronized Network differentiable() {
        Network built = differentiable;
        if (built == null) {
            Materials materials = Materials.floats(new StoredParameters(file.tensors()), Floats.fastest());
            built = weights.own(() -> file.architecture().build(file.dimensions(), materials));
            differentiable = built;
        }
        return built;
    }

    @Override
    public synchronized void close() {
        weights.close();
    }
}
