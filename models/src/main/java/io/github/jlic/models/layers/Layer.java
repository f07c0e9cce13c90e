package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;

/** A function from feature maps to feature maps, with its weights. */
@FunctionalInterface
public interface Layer {
    /** Computes the layer, leaving {@code x} as it is. */
    Tensor apply(Tensor x);

    /** Layers one after another. What each leaves behind is freed at once, which keeps the caches warm. */
    static Layer sequence(Layer... layers) {
        return sequence(List.of(layers));
    }

    /** As {@link #sequence(Layer...)}. */
    static Layer sequence(List<Layer> layers) {
        return x -> {
            Tensor current = x;
            for (Layer layer : layers) {
                Tensor input = current;
                current = Scope.result(() -> layer.apply(input));
                if (input != x && input != current) {
                    input.free();
                }
            }
            return current;
        };
    }

    /** This layer as a branch that is added to its input. */
    default Layer residual() {
        return x -> x.plus(apply(x));
    }
}
