package io.github.jlic.models.tensor;

import java.util.List;

/**
 * A TorchScript function of tensors, for an architecture that needs more than the named {@link Operation}s. It runs only
 * on the PyTorch engine, where it is compiled on first use and never freed. Gradients flow through it.
 *
 * <p>Use ATen's names ({@code torch.pad}, not {@code F.pad}). Pass numbers as {@link Tensor#scalar} and read them with
 * {@code float(t)} or {@code int(t)}. Type codes: 4 is int64, 6 float32, 7 float64 and 15 bfloat16.
 *
 * @param parameters their names, separated by commas
 * @param body statements that end by returning a tensor or a tuple of tensors
 */
public record Script(String parameters, String body) {
    /** Calls a function that returns one tensor. */
    public Tensor call(Tensor... arguments) {
        return callForAll(arguments).getFirst();
    }

    /** Calls a function that returns a tuple. */
    public List<Tensor> callForAll(Tensor... arguments) {
        return Scope.backend().training().call(this, arguments);
    }
}
