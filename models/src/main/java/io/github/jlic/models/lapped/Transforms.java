package io.github.jlic.models.lapped;

import io.github.jlic.models.Conditions;
import io.github.jlic.models.layers.Convolution;
import io.github.jlic.models.layers.Initialiser;
import io.github.jlic.models.layers.Kernel;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.layers.Materials;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Analysis and synthesis: a linear lapped transform to 1/8 scale and a merge to 1/16, with gated blocks after each. */
record Transforms(Widths widths, Materials materials) {
    static final int BLOCK = 8;

    /** How far a basis function reaches into the next block. */
    static final int OVERLAP = BLOCK / 2;

    static final int BLOCK_VALUES = 3 * BLOCK * BLOCK;

    /** A transform for each tune. They share all but their outermost layers. */
    record ByTune(Layer psnr, Layer look) {
        Layer given(Conditions conditions) {
            return conditions.look() ? look : psnr;
        }
    }

    ByTune analysis() {
        Widths.Stage fine = widths.fine();
        Kernel lapped = basis("a_lapped", BLOCK_VALUES, fine.channels(), 2);
        Kernel merge = basis("a_merge", 4 * fine.channels(), widths.latent(), 1).afterSpaceToDepth(2);
        Layer inner = Layer.sequence(
                blocks("a_", fine, fine.analysisBlocks()),
                x -> Maps.spaceToDepth(x, 2),
                materials.trunk().convolution(merge),
                blocks("a_", widths.coarse(), widths.coarse().analysisBlocks()));
        Layer psnr = Layer.sequence(fromPixels(lapped), inner);
        if (!widths.tunes()) {
            return new ByTune(psnr, psnr);
        }
        Kernel recoloured = recoloured(lapped, fine.channels(), lookColour(0));
        return new ByTune(psnr, Layer.sequence(fromPixels(recoloured), inner));
    }

    ByTune synthesis() {
        Widths.Stage fine = widths.fine();
        Kernel split = basis("s_split", widths.latent(), 4 * fine.channels(), 1).beforeDepthToSpace(2);
        Kernel lapped = basis("s_lapped", fine.channels(), BLOCK_VALUES, 2);
        Layer inner = Layer.sequence(
                blocks("s_", widths.coarse(), widths.coarse().synthesisBlocks()),
                materials.trunk().convolution(split),
                x -> Maps.depthToSpace(x, 2),
                blocks("s_", fine, fine.synthesisBlocks()));
        Layer psnr = Layer.sequence(inner, toPixels(lapped));
        if (!widths.tunes()) {
            return new ByTune(psnr, psnr);
        }
        Tensor gains = materials
                .parameters()
                .trainable("look_gains", Initialiser.ZERO, 1, widths.latent(), 1, 1)
                .plus(1);
        Kernel recoloured = recoloured(lapped, 1, lookColour(1).permute(1, 0));
        return new ByTune(psnr, Layer.sequence(y -> y.times(gains), inner, toPixels(recoloured)));
    }

    private Layer fromPixels(Kernel lapped) {
        return Layer.sequence(
                x -> Maps.spaceToDepth(Maps.reflect(x, OVERLAP), BLOCK),
                materials.trunk().convolution(lapped.afterSpaceToDepth(BLOCK)));
    }

    private Layer toPixels(Kernel lapped) {
        return Layer.sequence(
                x -> Maps.replicate(x, 1, 1, 1, 1),
                materials.trunk().convolution(lapped.beforeDepthToSpace(BLOCK)),
                x -> Maps.depthToSpace(x, BLOCK),
                Transforms::dropOverlap);
    }

    /** The matrix by which the tune for the eye mixes the colours, before the analysis (0) or after the synthesis (1). */
    private Tensor lookColour(int side) {
        Tensor both = materials.parameters().trainable("look_colour", Initialiser.ZERO, 2, 3, 3);
        return both.slice(0, side, side + 1).reshape(3, 3).plus(Tensor.identity(3));
    }

    /** Folds a mix of colours into weights that come as {@code runs} times three colours: each becomes its row. */
    private static Kernel recoloured(Kernel kernel, int runs, Tensor matrix) {
        Tensor byColour = kernel.weight().reshape(runs, 3, -1);
        Tensor mixed = IntStream.range(0, 3)
                .mapToObj(c -> byColour.slice(1, c, c + 1)
                        .times(matrix.slice(0, c, c + 1).reshape(1, 3, 1)))
                .reduce(Tensor::plus)
                .orElseThrow();
        return new Kernel(
                kernel.name(),
                kernel.convolution(),
                mixed.reshape(kernel.convolution().weightShape()),
                kernel.bias());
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
        Layer block = materials.branch().gatedBlock(expand.scaleInputs(gain), spatial, project.scaleOutputs(0.5));
        return x -> materials.trunk().narrow(block.apply(x));
    }

    private Tensor gain(String name, int channels, Initialiser initialiser) {
        return materials.parameters().fixed(name + ".gain", initialiser, 1, channels, 1, 1);
    }
}
