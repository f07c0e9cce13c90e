package io.github.jlic.models.coding;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Tensor;

/** A differentiable measure of how far decoded pictures are from their originals. */
@FunctionalInterface
public interface Loss {
    /** The mean squared error. */
    Loss SQUARED_ERROR = (original, decoded) -> {
        Extent extent = original.extent();
        return decoded.minus(original).square().sum(1, 2, 3).times((double) extent.batch() / extent.count());
    };

    /** One value for each pair of RGB images from 0 to 255, on the scale of their mean squared error. */
    Tensor of(Tensor original, Tensor decoded);
}
