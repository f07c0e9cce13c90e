package io.github.jlic.models.tensor;

import java.util.List;
import java.util.Optional;

/** A backend that also has gradients, {@link Script}s, other devices and every {@link Operation}. */
public interface TrainingBackend extends Backend {
    /** See {@link Autograd#variable}. */
    Tensor variable(Tensor values);

    /** See {@link Autograd#backward}. */
    void backward(Tensor loss);

    /** See {@link Autograd#gradient}. */
    Optional<Tensor> gradient(Tensor variable);

    /** See {@link Device#place}. */
    Tensor place(Tensor x, Device device);

    /** See {@link Script#callForAll}. */
    List<Tensor> call(Script script, Tensor... arguments);

    @Override
    default TrainingBackend training() {
        return this;
    }
}
