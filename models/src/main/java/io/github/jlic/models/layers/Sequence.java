package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;

/** Layers one after another. What each leaves behind is freed at once, which keeps the caches warm. */
record Sequence(List<Layer> layers) implements Layer {
    @Override
    public Tensor apply(Tensor x) {
        return through(layers, x);
    }

    @Override
    public Tensor applyAndAdd(Tensor x, Tensor addend) {
        return layers.isEmpty()
                ? addend.plus(x)
                : Scope.result(() ->
                        layers.getLast().applyAndAdd(through(layers.subList(0, layers.size() - 1), x), addend));
    }

    private static Tensor through(List<Layer> layers, Tensor x) {
        Tensor current = x;
        for (Layer layer : layers) {
            Tensor input = current;
            current = Scope.result(() -> layer.apply(input));
            if (!input.equals(x) && !input.equals(current)) {
                input.free();
            }
        }
        return current;
    }
}
