package io.github.jlic.models.lapped;

import io.github.jlic.models.Architecture;
import io.github.jlic.models.ConditionalNetwork;
import io.github.jlic.models.Conditions;
import io.github.jlic.models.Network;
import io.github.jlic.models.Rate;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.StoredTensor;
import java.util.Map;
import java.util.function.Supplier;

/** The architecture of the default model. docs/models.md explains its design. */
public final class LappedArchitecture implements Architecture {
    /** The name it registers under. */
    public static final String NAME = "lapped";

    static final int PIXEL_OFFSET = 116;

    /** For {@link java.util.ServiceLoader}. */
    public LappedArchitecture() {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Dimensions defaultDimensions() {
        return Dimensions.parse("""
                {"fine": 128, "groups": [8, 16, 40, 96, 224], "state": 128, "hyper": 32,
                 "analysis_blocks": [3, 2], "synthesis_blocks": [5, 2], "hidden": [96, 128], "trellis": true,
                 "tunes": false}""");
    }

    @Override
    public Rate rate() {
        return new Rate.Variable(PIXEL_OFFSET);
    }

    @Override
    public int fractionBits() {
        return 7;
    }

    @Override
    public boolean isEncoderOnly(String tensor) {
        return tensor.startsWith("a_")
                || tensor.equals("analysis_blocks")
                || tensor.startsWith("hyper_in.")
                || tensor.startsWith("hyper_down.");
    }

    @Override
    public Network build(Dimensions dimensions, Materials materials) {
        return buildConditional(dimensions, materials).given(Conditions.TYPICAL);
    }

    @Override
    public ConditionalNetwork buildConditional(Dimensions dimensions, Materials materials) {
        Widths widths = Widths.of(dimensions);
        Transforms transforms = new Transforms(widths, materials);
        Transforms.ByTune analysis = transforms.analysis();
        ContextModel context = new ContextModel(widths, materials);
        Transforms.ByTune synthesis = transforms.synthesis();
        return conditions -> new Network(
                analysis.given(conditions), context.given(conditions), synthesis.given(conditions), widths.latent());
    }

    @Override
    public boolean runsInJava() {
        return true;
    }

    @Override
    public boolean hasTunes(Dimensions dimensions) {
        return Widths.of(dimensions).tunes();
    }

    @Override
    public Map<String, StoredTensor> start(Dimensions dimensions, Supplier<Tensor> sample) {
        return LinearStart.weights(Widths.of(dimensions), sample.get());
    }
}
