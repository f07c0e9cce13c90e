package io.github.jlic.models.lapped;

import static io.github.jlic.models.lapped.Transforms.BLOCK;
import static io.github.jlic.models.lapped.Transforms.OVERLAP;

import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;

/**
 * A biorthogonal lapped DCT with 8 outputs for 16 inputs, across rows and columns, times a DCT across the colours. Each
 * basis has the axes coefficient (192), colour, row and column (16). The synthesis functions have unit norm.
 */
record LappedDct(Tensor analysis, Tensor synthesis) {
    /** Acts on the differences across a block edge. It gives the best coding gain, 9.6 dB, at a correlation of 0.95. */
    private static final float[] EDGE_FILTER = {
        0.9550f, 0.7833f, 0.3548f, 0.2391f, -0.5520f, 0.9008f, 0.6188f, 0.2354f, 0.1123f, -0.3647f, 1.0916f, 0.3904f,
        -0.0295f, 0.0082f, -0.1195f, 1.1879f
    };

    static LappedDct create() {
        Tensor same = Tensor.identity(OVERLAP);
        Tensor mirror = same.flip(0);
        Tensor butterfly = Tensor.concat(
                0, List.of(Tensor.concat(1, List.of(same, mirror)), Tensor.concat(1, List.of(mirror, same.times(-1)))));
        Tensor before = butterfly
                .matrixTimes(diagonal(same, Tensor.of(EDGE_FILTER, OVERLAP, OVERLAP)))
                .matrixTimes(butterfly)
                .times(0.5);
        Tensor analysis = lapped(before);
        Tensor synthesis = lapped(Operation.INVERSE.of(before).permute(1, 0));
        Tensor norms = synthesis.square().sum(1).sqrt().reshape(-1, 1);
        return new LappedDct(acrossAllAxes(analysis.times(norms)), acrossAllAxes(synthesis.dividedBy(norms)));
    }

    /** The DCT of a block after a filter across each of its edges. */
    private static Tensor lapped(Tensor edge) {
        return dct(BLOCK).matrixTimes(diagonal(edge.slice(0, OVERLAP, BLOCK), edge.slice(0, 0, OVERLAP)));
    }

    private static Tensor acrossAllAxes(Tensor basis) {
        int taps = 2 * BLOCK;
        return dct(3).reshape(3, 1, 1, 3, 1, 1)
                .times(basis.reshape(1, BLOCK, 1, 1, taps, 1))
                .times(basis.reshape(1, 1, BLOCK, 1, 1, taps))
                .reshape(-1, 3, taps, taps);
    }

    /** Two matrices of one shape, along the diagonal of a larger one. */
    private static Tensor diagonal(Tensor first, Tensor second) {
        Tensor zeros = Tensor.full(0, first.shape());
        return Tensor.concat(
                0, List.of(Tensor.concat(1, List.of(first, zeros)), Tensor.concat(1, List.of(zeros, second))));
    }

    /** The orthonormal DCT-II, one frequency to a row. */
    private static Tensor dct(int size) {
        float[] rows = new float[size * size];
        for (int i = 0; i < rows.length; i++) {
            int frequency = i / size;
            double norm = Math.sqrt((frequency == 0 ? 1.0 : 2.0) / size);
            rows[i] = (float) (norm * Math.cos(Math.PI * (i % size + 0.5) * frequency / size));
        }
        return Tensor.of(rows, size, size);
    }
}
