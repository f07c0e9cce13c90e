package io.github.jlic.torch;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import java.util.Arrays;

/** Whether the engine's 32-bit convolutions here are plain sums of products, and so exact on small integers. */
final class SinglePrecisionCheck {
    /** On Arm, PyTorch picks Winograd kernels for some shapes, which round. */
    static final boolean PASSED =
            System.getProperty("os.arch").matches("amd64|x86_64") && Scope.call(SinglePrecisionCheck::keepsAllBits);

    private SinglePrecisionCheck() {}

    /** oneDNN can be told through the environment to compute with fewer bits. The map is large enough to reach it. */
    private static boolean keepsAllBits() {
        Extent extent = new Extent(1, 64, 16, 24);
        float input = 4093;
        float weight = 63;
        float[] inputs = new float[extent.count()];
        Arrays.fill(inputs, input);
        Tensor weights = Tensor.full(weight, extent.channels(), extent.channels(), 1, 1);
        float[] sums = Maps.convolve(Tensor.ofInterleaved(inputs, extent), weights, null, 1, 0, 1)
                .toInterleaved();
        Arrays.fill(inputs, extent.channels() * input * weight);
        return Arrays.equals(sums, inputs);
    }
}
