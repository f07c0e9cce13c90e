package io.github.jlic.models.compressai;

import io.github.jlic.models.Architecture;
import io.github.jlic.models.Network;
import io.github.jlic.models.Rate;
import io.github.jlic.models.layers.FixedPoint;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.util.Map;

/** What the architectures of CompressAI have in common: one rate, and tensors under that library's names. */
public abstract class CompressAiArchitecture implements Architecture {
    private final String name;
    private final String defaultDimensions;

    CompressAiArchitecture(String name, String defaultDimensions) {
        this.name = name;
        this.defaultDimensions = defaultDimensions;
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final Dimensions defaultDimensions() {
        return Dimensions.parse(defaultDimensions);
    }

    @Override
    public final Rate rate() {
        return new Rate.Fixed();
    }

    @Override
    public final int fractionBits() {
        return 8;
    }

    /** The tables for CompressAI's own files count as such too: no {@code .jlic} file depends on them. */
    @Override
    public final boolean isEncoderOnly(String tensor) {
        return tensor.startsWith("g_a.")
                || tensor.contains("h_a.")
                || (!tensor.startsWith(FixedPoint.PREFIX)
                        && (tensor.contains("entropy_bottleneck.") || tensor.contains("gaussian_conditional.")));
    }

    @Override
    public final Network build(Dimensions dimensions, Materials materials) {
        return build(dimensions, new Parts(materials));
    }

    abstract Network build(Dimensions dimensions, Parts parts);

    /** The number of outputs of a convolution in a checkpoint, or 0 if it has no such layer. */
    static int outputs(Map<String, StoredTensor> tensors, String layer) {
        StoredTensor bias = tensors.get(layer + ".bias");
        return bias == null ? 0 : bias.count();
    }

    /** A width that blocks can halve. */
    static int halvable(Dimensions dimensions, String width) {
        if (dimensions.get(width) < 2) {
            throw new WeightsException("the shape's \"" + width + "\" must be at least 2");
        }
        return dimensions.get(width);
    }
}
