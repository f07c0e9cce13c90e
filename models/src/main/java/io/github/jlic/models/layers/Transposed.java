package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Tensor;
import java.util.Collections;

/** Transposed convolutions as plain ones, which every {@link Arithmetic} has. Weights are [inputs, outputs, k, k]. */
public final class Transposed {

    private Transposed() {}

    /** The kernel of a transposed convolution that keeps the size of the maps. */
    public static Kernel sameSize(String name, Tensor weight, Tensor bias) {
        int[] shape = weight.shape();
        return new Kernel(
                name,
                Convolution.of(shape[0], shape[1], shape[2]),
                weight.flip(2).flip(3).permute(1, 0, 2, 3),
                bias);
    }

    /** The kernel that, followed by {@code Maps.depthToSpace(x, 2)}, is a 5x5 transposed convolution of stride 2. */
    public static Kernel doubling(String name, Tensor weight, Tensor bias) {
        int[] shape = weight.shape();
        // Each of the four pixels that an input pixel becomes sees every other tap: 3x3 of them, with the sixth zero.
        Tensor phases = Maps.pad(weight, 0, 1, 0, 1)
                .reshape(shape[0], shape[1], 3, 2, 3, 2)
                .flip(2)
                .flip(4)
                .permute(3, 5, 1, 0, 2, 4)
                .reshape(-1, shape[0], 3, 3);
        return new Kernel(
                name,
                Convolution.of(shape[0], 4 * shape[1], 3),
                phases,
                Tensor.concat(0, Collections.nCopies(4, bias)));
    }
}
