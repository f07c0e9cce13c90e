package io.github.jlic.models;

import io.github.jlic.models.layers.FixedPoint;
import io.github.jlic.models.layers.Floats;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.StoredParameters;
import io.github.jlic.models.tensor.Backend;
import io.github.jlic.models.tensor.Device;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.weights.WeightsException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** A model on a backend, ready to code. Thread-safe, but close it only after its last user is done. */
public final class Model implements AutoCloseable {
    /** A build of the network in floating point. */
    private record Variant(Device device, Floats trunk, Floats branch) {}

    private final ModelFile file;
    private final Device device;
    private final Backend backend;
    private final Scope weights;
    private final ConditionalNetwork network;
    private final Map<Variant, ConditionalNetwork> variants = new HashMap<>();

    private Model(ModelFile file, Device device, Backend backend, Scope weights, ConditionalNetwork network) {
        this.backend = backend;
        this.file = file;
        this.device = device;
        this.weights = weights;
        this.network = network;
    }

    /** Loads PyTorch if need be, and builds the network for any use. */
    public static Model load(ModelFile file) throws ModelException {
        return load(file, Engine.TORCH, Device.CPU);
    }

    /** The same on an engine, with the transforms on a device. The entropy model stays on the processor, where it is exact. */
    public static Model load(ModelFile file, Engine engine, Device device) throws ModelException {
        Architecture architecture = file.architecture();
        if (engine == Engine.JAVA && !architecture.runsInJava()) {
            throw new ModelException("the Java engine cannot run model " + file.name() + ", whose architecture is "
                    + architecture.name() + "; choose the engine torch");
        }
        Backend backend = engine.require(device);
        Materials materials = new Materials(
                new StoredParameters(file.tensors()),
                Floats.SINGLE,
                Floats.SINGLE,
                FixedPoint.reading(file.tensors(), architecture.fractionBits()));
        Scope weights = new Scope(backend);
        try {
            return new Model(
                    file,
                    device,
                    backend,
                    weights,
                    weights.own(
                            () -> backend.building(() -> architecture.buildConditional(file.dimensions(), materials))));
        } catch (WeightsException e) {
            weights.close();
            throw ModelFile.unusable(file.name(), e);
        }
    }

    /** What it was loaded from. */
    public ModelFile file() {
        return file;
    }

    /** What it computes on. */
    public Backend backend() {
        return backend;
    }

    /** The network, with its entropy model in exact integers. */
    public Network network(Conditions conditions) {
        return network.given(conditions);
    }

    /** The largest symbol that a stream may hold. */
    public int maxSymbol() {
        return FixedPoint.maxSymbol(file.architecture().fractionBits());
    }

    /** The encoder's analysis. A variable-rate model runs its branches as it was trained to, in fewer bits. */
    public Layer analysis(Conditions conditions) {
        return transform(
                conditions, Network::analysis, Floats.SINGLE, file.variableRate() ? Floats.fastest() : Floats.SINGLE);
    }

    /** The decoder's synthesis. */
    public Layer synthesis(Conditions conditions) {
        return transform(conditions, Network::synthesis, Floats.SINGLE, Floats.SINGLE);
    }

    /** A synthesis that is quicker and less precise, where the processor allows. */
    public Layer draftSynthesis(Conditions conditions) {
        return transform(conditions, Network::synthesis, Floats.fastest(), Floats.fastest());
    }

    /** The network in floats on the processor, for gradients with respect to its symbols. */
    public Network differentiable(Conditions conditions) {
        return built(new Variant(Device.CPU, Floats.SINGLE, Floats.fastest())).given(conditions);
    }

    private Layer transform(Conditions conditions, Function<Network, Layer> part, Floats trunk, Floats branch) {
        if (device == Device.CPU) {
            return part.apply(
                    (branch == Floats.SINGLE ? network : built(new Variant(device, trunk, branch))).given(conditions));
        }
        Layer remote = part.apply(
                built(new Variant(device, Floats.SINGLE, Floats.SINGLE)).given(conditions));
        return x -> Device.CPU.place(device.call(() -> remote.apply(device.place(x))));
    }

    private synchronized ConditionalNetwork built(Variant variant) {
        return variants.computeIfAbsent(
                variant, missing -> missing.device.call(() -> weights.own(() -> build(missing))));
    }

    private ConditionalNetwork build(Variant variant) {
        Materials materials =
                new Materials(new StoredParameters(file.tensors()), variant.trunk, variant.branch, variant.branch);
        return file.architecture().buildConditional(file.dimensions(), materials);
    }

    @Override
    public synchronized void close() {
        weights.close();
    }
}
