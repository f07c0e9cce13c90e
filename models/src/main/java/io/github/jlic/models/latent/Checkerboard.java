package io.github.jlic.models.latent;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Codes the positions whose row plus column is even, the anchors, and then the others, each of which has four decoded
 * neighbours (He et al., 2021). The latent must have at least two positions.
 *
 * <pre>
 * context ─► anchors.predict ─► ■□■□ ─► anchors.absorb ─► others.predict ─► □■□■ ─► others.absorb ─► context
 *                                 └───────────────────────────┘
 * </pre>
 */
public record Checkerboard(Pass anchors, Pass others) implements ConditionalCodec {
    /** The model of one half. */
    public interface Pass {
        /** Predicts the packed values at {@code positions}; the second pass also sees the first half. */
        Prediction predict(Tensor context, Positions positions, @Nullable Half anchors);

        /** The context once the half is known. */
        default Tensor absorb(Tensor context, Half half) {
            return context;
        }
    }

    /** A decoded half, packed: its offsets from the means as {@link Quantiser#observed}, and its values. */
    public record Half(Positions positions, Tensor offsets, Tensor values) {}

    @Override
    public Coded code(Latent latent, Tensor context, Quantiser quantiser) {
        Half first = codeHalf(anchors, latent, context, null, quantiser);
        Tensor between = anchors.absorb(context, first);
        Half second = codeHalf(others, latent, between, first, quantiser);
        return new Coded(
                Scope.result(() -> first.positions().merge(first.values(), second.positions(), second.values())),
                others.absorb(between, second));
    }

    private static Half codeHalf(Pass pass, Latent latent, Tensor context, @Nullable Half first, Quantiser quantiser) {
        Positions positions = positions(latent.extent(), first == null ? 0 : 1);
        List<Tensor> coded = Scope.results(() -> {
            Prediction prediction = pass.predict(context, positions, first);
            Tensor offsets = prediction.offsets(quantiser.symbols(positions.pack(latent), prediction));
            return List.of(quantiser.observed(offsets), offsets.plus(prediction.means()));
        });
        return new Half(positions, coded.get(0), coded.get(1));
    }

    private static Positions positions(Extent extent, int parity) {
        int[] indexes = new int[(extent.height() * extent.width() + 1 - parity) / 2];
        int count = 0;
        for (int row = 0; row < extent.height(); row++) {
            for (int column = (row + parity) % 2; column < extent.width(); column += 2) {
                indexes[count++] = row * extent.width() + column;
            }
        }
        return new Positions(extent, indexes);
    }
}
