package io.github.jlic.models.compressai;

import io.github.jlic.models.layers.Activations;
import io.github.jlic.models.layers.Layer;
import io.github.jlic.models.tensor.Operation;

/** The residual and attention blocks of Cheng et al. (2020) and He et al. (2022). Each adds one layer to a stack. */
final class Blocks {

    private Blocks() {}

    static Stack residual(Stack stack) {
        int width = stack.channels();
        Stack branch = stack.branch().key("conv1").convolve(3, width).leaky();
        branch.key("conv2").convolve(3, width).leaky();
        return stack.add(branch.build().residual(), width);
    }

    static Stack residualDown(Stack stack, int width) {
        Stack branch = stack.branch().key("conv1").down(3, width).leaky();
        branch.key("conv2").convolve(3, width).key("gdn").gdn();
        return sum(stack, stack.branch().key("skip").down(1, width), branch);
    }

    static Stack residualUp(Stack stack) {
        int width = stack.channels();
        Stack branch = stack.branch().key("subpel_conv").subpixel(width).leaky();
        branch.key("conv").convolve(3, width).key("igdn").inverseGdn();
        return sum(stack, stack.branch().key("upsample").subpixel(width), branch);
    }

    static Stack bottleneck(Stack stack) {
        return stack.add(narrowing(stack.branch(), "conv1", "conv2", "conv3"), stack.channels());
    }

    static Stack attention(Stack stack) {
        int width = stack.channels();
        Layer values = units(stack.branch().key("conv_a").branch()).build();
        Layer gates =
                units(stack.branch().key("conv_b").branch()).convolve(1, width).build();
        return stack.add(x -> x.plus(Operation.GATE.of(values.apply(x), gates.apply(x))), width);
    }

    private static Stack units(Stack stack) {
        return stack.repeat(3, units -> {
            Layer unit = narrowing(units.branch(), "conv.0", "conv.2", "conv.4");
            return units.add(x -> Activations.relu(unit.apply(x)), units.channels());
        });
    }

    private static Layer narrowing(Stack branch, String first, String second, String third) {
        int width = branch.channels();
        branch.key(first).convolve(1, width / 2).relu();
        branch.key(second).convolve(3, width / 2).relu();
        return branch.key(third).convolve(1, width).build().residual();
    }

    private static Stack sum(Stack stack, Stack shortcut, Stack branch) {
        Layer first = shortcut.build();
        Layer second = branch.build();
        return stack.add(x -> first.apply(x).plus(second.apply(x)), branch.channels());
    }
}
