package io.github.jlic.models.lapped;

import static io.github.jlic.models.lapped.Transforms.BLOCK;
import static io.github.jlic.models.lapped.Transforms.OVERLAP;

import io.github.jlic.models.tensor.Script;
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

    private static final Script BASES = new Script("edge, dct, colours", """
            eye = torch.eye(4)
            mirror = torch.flip(eye, [0])
            butterfly = torch.cat([torch.cat([eye, mirror], 1), torch.cat([mirror, -eye], 1)])
            before = torch.linalg_multi_dot([butterfly, torch.block_diag([eye, edge]), butterfly]) / 2
            after = torch.t(torch.linalg_inv(before))
            a = torch.mm(dct, torch.block_diag([before[4:], before[:4]]))
            s = torch.mm(dct, torch.block_diag([after[4:], after[:4]]))
            norms = torch.sqrt(torch.sum(s * s, [1], True))
            a = a * norms
            s = s / norms
            return (torch.einsum('kc,uy,vx->kuvcyx', [colours, a, a]).reshape([192, 3, 16, 16]),
                    torch.einsum('kc,uy,vx->kuvcyx', [colours, s, s]).reshape([192, 3, 16, 16]))
            """);

    static LappedDct create() {
        List<Tensor> bases = BASES.callForAll(Tensor.of(EDGE_FILTER, OVERLAP, OVERLAP), dct(BLOCK), dct(3));
        return new LappedDct(bases.get(0), bases.get(1));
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
