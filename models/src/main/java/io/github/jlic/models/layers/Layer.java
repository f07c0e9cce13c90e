package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.stream.Stream;

/** A function from feature maps to feature maps, with its weights. */
@FunctionalInterface
public interface Layer {
    /** Computes the layer, leaving {@code x} as it is. */
    Tensor apply(Tensor x);

    /** Layers one after another. */
    static Layer sequence(Layer... layers) {
        return sequence(List.of(layers));
    }

    /** As {@link #sequence(Layer...)}. */
    static Layer sequence(List<Layer> layers) {
        // Flat, so that no sequence keeps its input alive while an inner one works.
        return new Sequence(layers.stream()
                .flatMap(layer -> layer instanceof Sequence(List<Layer> inner) ? inner.stream() : Stream.of(layer))
                .toList());
    }

    /** This layer as a branch that is added to its input. */
    default Layer residual() {
        return x -> applyAndAdd(x, x);
    }

    /** This layer with a ReLU after it. */
    default Layer rectified() {
        return x -> apply(x).relu();
    }

    /** Computes the layer, and adds {@code addend}. */
    default Tensor applyAndAdd(Tensor x, Tensor addend) {
        return addend.plus(apply(x));
    }
}
