package io.github.jlic.models.lapped;

import io.github.jlic.models.layers.Arithmetic;
import io.github.jlic.models.layers.Convolution;
import io.github.jlic.models.layers.Initialiser;
import io.github.jlic.models.layers.Kernel;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Analysis and synthesis: a linear lapped transform to 1/8 scale and a merge to 1/16, with gated blocks after each. */
record Transforms(Widths widths, Materials materials) {
    static final int BLOCK = 8;

    /** How far a basis function reaches into the next block. */
    static final int OVERLAP = BLOCK / 2;

    static final int BLOCK_VALUES = 3 * BLOCK * BLOCK;

    private static final Script GATE = new Script("value, gate", "return value * torch.sigmoid(gate)");

    Layer analysis() {
        Widths.Stage fine = widths.fine();
        Kernel lapped = basis("a_lapped", BLOCK_VALUES, fine.channels(), 2).afterSpaceToDepth(BLOCK);
        Kernel merge = basis("a_merge", 4 * fine.channels(), widths.latent(), 1).afterSpaceToDepth(2);
        return Layer.sequence(
                x -> Maps.spaceToDepth(Maps.reflect(x, OVERLAP), BLOCK),
                materials.trunk().convolution(lapped),
                blocks("a_", fine, fine.analysisBlocks()),
                x -> Maps.spaceToDepth(x, 2),
                materials.trunk().convolution(merge),
                blocks("a_", widths.coarse(), widths.coarse().analysisBlocks()));
    }

    Layer synthesis() {
        Widths.Stage fine = widths.fine();
        Kernel split = basis("s_split", widths.latent(), 4 * fine.channels(), 1).beforeDepthToSpace(2);
        Kernel lapped = basis("s_lapped", fine.channels(), BLOCK_VALUES, 2).beforeDepthToSpace(BLOCK);
        return Layer.sequence(
                blocks("s_", widths.coarse(), widths.coarse().synthesisBlocks()),
                materials.trunk().convolution(split),
                x -> Maps.depthToSpace(x, 2),
                blocks("s_", fine, fine.synthesisBlocks()),
                x -> Maps.replicate(x, 1, 1, 1, 1),
                materials.trunk().convolution(lapped),
                x -> Maps.depthToSpace(x, BLOCK),
                Transforms::dropOverlap);
    }

    private static Tensor dropOverlap(Tensor x) {
        Extent extent = x.extent();
        return Maps.crop(x, OVERLAP, OVERLAP, extent.height() - BLOCK, extent.width() - BLOCK);
    }

    /** A linear layer of the trunk. Its fixed gain acts as a learning rate for each input channel. */
    private Kernel basis(String name, int inputs, int outputs, int size) {
        Convolution shape = Convolution.of(inputs, outputs, size).unpadded();
        Tensor weight = materials.parameters().trainable(name + ".weight", Initialiser.ZERO, shape.weightShape());
        return new Kernel(name, shape, weight, Tensor.full(0, outputs))
                .scaleInputs(gain(name, inputs, Initialiser.constant(1)));
    }

    private Layer blocks(String side, Widths.Stage stage, int count) {
        List<Layer> blocks = new ArrayList<>();
        // A block that a trainer appends whitens its input as the block before it does.
        Initialiser whitening = Initialiser.constant(1);
        for (int i = 0; i < count; i++) {
            String name = side + stage.name() + "." + i;
            Tensor gain = gain(name, stage.channels(), whitening);
            whitening = (index, random) -> gain.toArray()[index];
            blocks.add(gatedBlock(name, stage, gain));
        }
        return Layer.sequence(blocks);
    }

    /** Starts as the identity, so blocks can be added to a trained model. */
    private Layer gatedBlock(String name, Widths.Stage stage, Tensor gain) {
        Parameters weights = materials.parameters();
        int hidden = stage.hidden();
        Kernel expand = weights.kernel(name + ".expand", Convolution.of(stage.channels(), 2 * hidden, 1));
        Kernel spatial = weights.kernel(name + ".spatial", Convolution.depthwise(2 * hidden, 3));
        Kernel project =
                weights.kernel(name + ".project", Convolution.of(hidden, stage.channels(), 1), Initialiser.ZERO);
        // Two narrow paths, because the engine gates the halves of one wide tensor slowly in 16 bits.
        Arithmetic branch = materials.branch();
        Kernel whitened = expand.scaleInputs(gain);
        IntFunction<Layer> half = first -> Layer.sequence(
                branch.convolution(whitened.outputs(first, hidden)),
                branch.convolution(spatial.outputs(first, hidden)));
        Layer value = half.apply(0);
        Layer gate = half.apply(hidden);
        return Layer.sequence(
                        branch::narrow,
                        x -> GATE.call(value.apply(x), gate.apply(x)),
                        branch.convolution(project.scaleOutputs(0.5)),
                        materials.trunk()::narrow)
                .residual();
    }

    private Tensor gain(String name, int channels, Initialiser initialiser) {
        return materials.parameters().fixed(name + ".gain", initialiser, 1, channels, 1, 1);
    }
}
