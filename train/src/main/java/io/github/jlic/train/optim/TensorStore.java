package io.github.jlic.train.optim;

import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.StoredTensor;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Named tensors that last from step to step and are changed in place. */
public final class TensorStore implements AutoCloseable {
    private final Scope scope = new Scope();
    private final Map<String, Tensor> tensors = new TreeMap<>();

    /** Starts with copies of stored tensors. */
    public TensorStore(Map<String, StoredTensor> stored) {
        stored.forEach((name, tensor) -> get(name, () -> Tensor.of(tensor.floats(), tensor.lengths())));
    }

    /** The tensor of this name, which {@code first} makes if there is none yet. */
    public synchronized Tensor get(String name, Supplier<Tensor> first) {
        return tensors.computeIfAbsent(name, missing -> scope.own(() -> Scope.result(first)));
    }

    /** The tensor of this name, which must be there. */
    public Tensor get(String name) {
        return get(name, () -> {
            throw new NoSuchElementException(name);
        });
    }

    /** Visits all tensors, in the order of their names. */
    public void forEach(BiConsumer<String, Tensor> action) {
        tensors.forEach(action);
    }

    /** A copy on the heap. */
    public Map<String, StoredTensor> snapshot() {
        Map<String, StoredTensor> stored = new TreeMap<>();
        tensors.forEach((name, tensor) -> stored.put(name, StoredTensor.of(tensor.toArray(), tensor.shape())));
        return stored;
    }

    @Override
    public void close() {
        scope.close();
    }
}
