package io.github.jlic.models.lapped;

import io.github.jlic.models.weights.Dimensions;
import io.github.jlic.models.weights.WeightsException;
import java.util.Arrays;
import java.util.List;

/**
 * The dimensions of a lapped model.
 *
 * @param fine the stage at 1/8 scale
 * @param coarse the stage at 1/16 scale, whose channels are the latent's
 * @param groups the latent's channel groups, most energetic first
 * @param state the channels of the context
 * @param hyper the channels of the hyper-latent
 * @param trellis whether the latent is quantised by a trellis rather than rounded
 * @param tunes whether it has a tune for the eye, and predicts a step for each value
 */
record Widths(Stage fine, Stage coarse, List<Integer> groups, int state, int hyper, boolean trellis, boolean tunes) {
    /** The gated blocks at one scale. */
    record Stage(String name, int channels, int hidden, int analysisBlocks, int synthesisBlocks) {}

    /** Each group adds four terms to the context, and fixed-point sums are bounded. */
    private static final int MAX_GROUPS = 7;

    static Widths of(Dimensions dimensions) {
        int[] groups = dimensions.list("groups");
        int[] hidden = dimensions.list("hidden", 2);
        int[] analysis = dimensions.list("analysis_blocks", 2);
        int[] synthesis = dimensions.list("synthesis_blocks", 2);
        if (groups.length > MAX_GROUPS || Arrays.stream(groups).anyMatch(g -> g == 0) || hidden[0] * hidden[1] == 0) {
            throw new WeightsException("a lapped model has up to " + MAX_GROUPS + " groups, and no width of zero");
        }
        return new Widths(
                new Stage("fine", dimensions.get("fine"), hidden[0], analysis[0], synthesis[0]),
                new Stage("coarse", Arrays.stream(groups).sum(), hidden[1], analysis[1], synthesis[1]),
                Arrays.stream(groups).boxed().toList(),
                dimensions.get("state"),
                dimensions.get("hyper"),
                dimensions.isOn("trellis"),
                dimensions.isOn("tunes"));
    }

    int latent() {
        return coarse.channels();
    }
}
