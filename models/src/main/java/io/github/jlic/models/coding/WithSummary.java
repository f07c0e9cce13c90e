package io.github.jlic.models.coding;

import io.github.jlic.models.latent.Distribution;
import io.github.jlic.models.latent.Latent;
import io.github.jlic.models.latent.Quantiser;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Tensor;

/** A quantiser for one pass that treats a hyperprior's summary, which comes first, apart from the latent's blocks. */
final class WithSummary implements Quantiser {
    private final Extent latent;
    private final Quantiser summary;
    private final Quantiser rest;
    private boolean started;

    WithSummary(Extent latent, Quantiser summary, Quantiser rest) {
        this.latent = latent;
        this.summary = summary;
        this.rest = rest;
    }

    @Override
    public Tensor symbols(Latent residuals, Distribution distribution) {
        return next(residuals).symbols(residuals, distribution);
    }

    @Override
    public Tensor symbols(Latent block, Tensor means, Distribution distribution) {
        return next(block).symbols(block, means, distribution);
    }

    private Quantiser next(Latent block) {
        // A model without a hyperprior starts with the latent itself.
        boolean isSummary = !started && !block.extent().equals(latent);
        started = true;
        return isSummary ? summary : rest;
    }

    @Override
    public Tensor observed(Tensor symbols) {
        return rest.observed(symbols);
    }
}
