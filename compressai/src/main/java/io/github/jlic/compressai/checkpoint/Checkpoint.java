package io.github.jlic.compressai.checkpoint;

import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The state dict in a file that {@code torch.save} wrote, bare or inside a training checkpoint. */
public final class Checkpoint {
    private static final List<String> WRAPPERS = List.of("state_dict", "network", "model_state_dict", "model");

    private Checkpoint() {}

    /**
     * The tensors that are not empty, by name, as 32-bit floats or integers.
     *
     * @throws WeightsException if the file is damaged or too large, or holds no state dict
     */
    public static Map<String, StoredTensor> tensors(byte[] file) {
        if (!Container.recognises(file)) {
            throw new WeightsException(
                    file.length == 0 ? "it is empty" : "it is neither a safetensors file nor a PyTorch checkpoint");
        }
        try {
            Container container = Container.read(file);
            Map<String, TensorView> views = stateDict(container.saved());
            if (views.values().stream().mapToDouble(TensorView::count).sum() * Float.BYTES > Container.MAX_BYTES) {
                throw new WeightsException("its tensors take more than 1 GiB");
            }
            Map<String, StoredTensor> tensors = new TreeMap<>();
            views.forEach((name, view) -> tensors.put(
                    name,
                    view.copy(name, container.storages().apply(view.storage().key()))));
            return tensors;
        } catch (WeightsException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // A pickle is a program, and a damaged one can fail with any cast, index or missing value.
            throw new WeightsException("the checkpoint is damaged or cut short", e);
        }
    }

    private static Map<String, TensorView> stateDict(@Nullable Object saved) {
        if (saved instanceof DataUnpickler.Opaque object) {
            throw new WeightsException("it holds a Python object (" + object.name()
                    + "), and jlic runs no code from a checkpoint; save the model's state_dict() instead");
        }
        if (!(saved instanceof Map<?, ?> top)) {
            throw new WeightsException("it holds no state dict");
        }
        Map<?, ?> dict = top;
        for (String wrapper : WRAPPERS) {
            if (top.get(wrapper) instanceof Map<?, ?> inner) {
                dict = inner;
                break;
            }
        }
        Map<String, TensorView> views = new TreeMap<>();
        dict.forEach((name, value) -> {
            if (value instanceof TensorView view && view.count() > 0) {
                views.put((String) name, view);
            }
        });
        if (views.isEmpty()) {
            throw new WeightsException(
                    "it holds no tensors, neither at the top nor under " + String.join(", ", WRAPPERS));
        }
        return views;
    }
}
