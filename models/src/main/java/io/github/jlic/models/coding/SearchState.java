package io.github.jlic.models.coding;

import io.github.jlic.models.Conditions;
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

/** The latent and the hyper-latent that a search moves. They start at what the analysis gave. */
final class SearchState {
    /** A stream, the latent that it decodes to, and those of its blocks of symbols that a trellis chose. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Encoding(byte[] stream, Tensor decoded, List<int[]> trellisBlocks) {
        double bits() {
            return (double) Byte.SIZE * stream.length;
        }
    }

    private final Model model;
    private final Conditions conditions;
    private final UnaryOperator<Tensor> distortion;
    private final Scope home;
    private final SearchVariable latent;
    private @Nullable SearchVariable hyperLatent;

    /**
     * Use it within {@code home}.
     *
     * @param distortion from a decoded latent to the distortion of the scaled pixels, as a sum of squares, differentiably
     */
    SearchState(Model model, Conditions conditions, Tensor analysed, UnaryOperator<Tensor> distortion, Scope home) {
        this.model = model;
        this.conditions = conditions;
        this.distortion = distortion;
        this.home = home;
        this.latent = new SearchVariable(analysed);
    }

    SearchVariable latent() {
        return latent;
    }

    /** Known from the first encoding on, if the model has a hyperprior. */
    Optional<SearchVariable> hyperLatent() {
        return Optional.ofNullable(hyperLatent);
    }

    /** The real stream for the present values. */
    Encoding encode() {
        SymbolWriter writer = new SymbolWriter(model.maxSymbol());
        Quantiser hyperQuantiser = (analysed, distribution) -> {
            if (hyperLatent == null) {
                hyperLatent = home.own(() -> new SearchVariable(analysed.known()));
            }
            return writer.symbols(Latent.of(hyperLatent.position()), distribution);
        };
        Tensor y = latent.position();
        Tensor decoded = Scope.result(() ->
                model.network(conditions).latentCodec().code(Latent.of(y), new SplitQuantiser(hyperQuantiser, writer)));
        return new Encoding(writer.finish(), decoded, writer.trellisBlocks());
    }

    double error(Encoding encoding) {
        return Scope.call(() -> distortion.apply(encoding.decoded()).item());
    }

    /** Gives the variables the gradient of the bits plus {@code lambda} times the error; the hyper-latent only if relaxed. */
    void differentiate(double lambda, Relaxation main, @Nullable Relaxation side) {
        Tensor y = latent.variable();
        Quantiser hyperQuantiser = (ignored, distribution) -> {
            SearchVariable z = hyperLatent().orElseThrow();
            return side == null
                    ? Tensor.ofInterleaved(
                            distribution.round(z.position()), z.position().extent())
                    : side.symbols(Latent.of(z.variable()), distribution);
        };
        Tensor decoded = model.differentiable(conditions)
                .latentCodec()
                .code(Latent.of(y), new SplitQuantiser(hyperQuantiser, main));
        Tensor loss = distortion.apply(decoded).times(lambda).plus(main.cost());
        Autograd.backward(side == null ? loss : loss.plus(side.cost()));
    }
}
