package io.github.jlic.models.latent;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What is to be coded. An encoder or a trainer has its values, and a decoder only its shape. */
public record Latent(Extent extent, @Nullable Tensor values) {
    /** A latent whose values are at hand. */
    public static Latent of(Tensor values) {
        return new Latent(values.extent(), values);
    }

    /** A latent that is to be decoded. */
    public static Latent unknown(Extent extent) {
        return new Latent(extent, null);
    }

    /** A function of this latent, whose result has the shape {@code result}. Computed only if there are values. */
    public Latent map(Extent result, UnaryOperator<Tensor> function) {
        return new Latent(result, values == null ? null : function.apply(values));
    }

    /** Consecutive runs of channels. */
    public List<Latent> splitChannels(int... counts) {
        List<Tensor> parts = values == null ? null : values.splitChannels(counts);
        List<Latent> latents = new ArrayList<>();
        for (int i = 0; i < counts.length; i++) {
            latents.add(new Latent(extent.withChannels(counts[i]), parts == null ? null : parts.get(i)));
        }
        return latents;
    }

    /** The values, for a quantiser that cannot work without them. */
    public Tensor known() {
        if (values == null) {
            throw new IllegalStateException("only a decoder can work on an unknown latent");
        }
        return values;
    }
}
