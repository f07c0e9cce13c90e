package io.github.jlic.models.coding;

import io.github.jlic.models.Model;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.tensor.Autograd;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The latent and the summary that a search moves. They start at what the analysis gave. */
final class Proposal {
    /** A stream, the latent that it decodes to, and those of its blocks of symbols that a trellis chose. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Encoding(byte[] stream, Tensor decoded, List<int[]> trellisBlocks) {
        double bits() {
            return (double) Byte.SIZE * stream.length;
        }
    }

    private final Model model;
    private final UnaryOperator<Tensor> squaredError;
    private final Scope home;
    private final Walker latent;
    private @Nullable Walker summary;

    /**
     * Use it within {@code home}.
     *
     * @param squaredError from a decoded latent to the sum of squared errors of the scaled pixels, differentiably
     */
    Proposal(Model model, Tensor analysed, UnaryOperator<Tensor> squaredError, Scope home) {
        this.model = model;
        this.squaredError = squaredError;
        this.home = home;
        this.latent = new Walker(analysed);
    }

    Walker latent() {
        return latent;
    }

    /** Known from the first encoding on, if the model has a hyperprior. */
    Optional<Walker> summary() {
        return Optional.ofNullable(summary);
    }

    /** The real stream for the present values. */
    Encoding encode() {
        SymbolWriter writer = new SymbolWriter(model.maxSymbol());
        Quantiser summarise = (analysed, distribution) -> {
            if (summary == null) {
                summary = home.own(() -> new Walker(analysed.known()));
            }
            return writer.symbols(Latent.of(summary.position()), distribution);
        };
        Tensor y = latent.position();
        Tensor decoded = Scope.result(
                () -> model.network().latentCodec().code(Latent.of(y), new WithSummary(y.extent(), summarise, writer)));
        return new Encoding(writer.finish(), decoded, writer.trellisBlocks());
    }

    double error(Encoding encoding) {
        return Scope.call(() -> squaredError.apply(encoding.decoded()).item());
    }

    /** Gives the walkers the gradient of the bits plus {@code lambda} times the error; the summary only if relaxed. */
    void differentiate(double lambda, Relaxation main, @Nullable Relaxation side) {
        Tensor y = latent.variable();
        Quantiser summarise = (ignored, distribution) -> {
            Walker z = summary().orElseThrow();
            return side == null
                    ? Tensor.ofInterleaved(
                            distribution.round(z.position()), z.position().extent())
                    : side.symbols(Latent.of(z.variable()), distribution);
        };
        Tensor decoded =
                model.differentiable().latentCodec().code(Latent.of(y), new WithSummary(y.extent(), summarise, main));
        Tensor loss = squaredError.apply(decoded).times(lambda).plus(main.cost());
        Autograd.backward(side == null ? loss : loss.plus(side.cost()));
    }
}
