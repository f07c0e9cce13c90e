package io.github.jlic.models.lapped;

import static io.github.jlic.models.lapped.Transforms.BLOCK;
import static io.github.jlic.models.lapped.Transforms.BLOCK_VALUES;
import static io.github.jlic.models.lapped.Transforms.OVERLAP;

import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Weights that make an untrained model a working transform codec, with its channels sorted by energy in a sample. */
final class LinearStart {
    /** The indexes and the RMS of the most energetic channels. */
    private static final Script STRONGEST = new Script("maps, count", """
            rms, indexes = torch.topk(torch.sqrt(torch.mean(maps * maps, [0, 2, 3])), int(count))
            return indexes, rms
            """);

    /** Merges 2x2 blocks: the DC of each colour through a further Haar step, the other channels as they are. */
    private static final Script MERGE = new Script("coefficients", """
            pair = torch.tensor([[1., 1.], [1., -1.]])
            blocks = annotate(List[Tensor], [])
            for i in range(coefficients.size(0)):
              blocks.append(torch.kron(pair, pair) / 2 if int(coefficients[i]) % 64 == 0 else torch.eye(4))
            return torch.block_diag(blocks).unsqueeze(2).unsqueeze(3)
            """);

    private static final Script SELECT =
            new Script("x, axis, indexes", "return torch.index_select(x, int(axis), indexes)");
    private static final Script UNSHUFFLE = new Script("x, factor", "return torch.pixel_unshuffle(x, int(factor))");
    private static final Script TRANSPOSED = new Script("x", "return torch.flip(torch.transpose(x, 0, 1), [2, 3])");
    private static final Script WHITENING =
            new Script("rms", "return torch.rsqrt(rms * rms + 0.1).reshape([1, -1, 1, 1])");
    private static final Script LOG_SCALE =
            new Script("rms", "return (torch.log(torch.clamp(rms, 0.001)) - 0.7).reshape([1, -1, 1, 1])");

    private final Widths widths;
    private final Map<String, StoredTensor> weights = new HashMap<>();

    private LinearStart(Widths widths) {
        this.widths = widths;
    }

    static Map<String, StoredTensor> weights(Widths widths, Tensor sample) {
        if (widths.fine().channels() > BLOCK_VALUES
                || widths.latent() > 4 * widths.fine().channels()) {
            throw new WeightsException("\"fine\" can be at most 192, and the groups at most four times that in all");
        }
        LinearStart start = new LinearStart(widths);
        start.startFine(sample);
        return start.weights;
    }

    private void startFine(Tensor sample) {
        LappedDct dct = LappedDct.create();
        Tensor all = Maps.convolve(Maps.reflect(sample, OVERLAP), dct.analysis(), null, BLOCK, 0, 1);
        List<Tensor> strongest =
                STRONGEST.callForAll(all, Tensor.scalar(widths.fine().channels()));
        Tensor kept = strongest.get(0);
        Tensor gain = WHITENING.call(strongest.get(1));
        basis("a_lapped", unshuffle(select(dct.analysis(), 0, kept), BLOCK), Tensor.full(0.006, 1, BLOCK_VALUES, 1, 1));
        basis("s_lapped", TRANSPOSED.call(unshuffle(select(dct.synthesis(), 0, kept), BLOCK)), gain.times(0.02));
        whitenBlocks(widths.fine(), gain);
        startCoarse(unshuffle(select(all, 1, kept), 2), MERGE.call(kept), gain);
    }

    private void startCoarse(Tensor fineMaps, Tensor merge, Tensor fineGain) {
        Tensor all = Maps.convolve(fineMaps, merge, null, 1, 0, 1);
        List<Tensor> strongest = STRONGEST.callForAll(all, Tensor.scalar(widths.latent()));
        Tensor kept = select(merge, 0, strongest.get(0));
        Tensor gain = WHITENING.call(strongest.get(1));
        basis("a_merge", kept, fineGain.times(Tensor.full(0.1, 4)).reshape(1, -1, 1, 1));
        basis("s_split", TRANSPOSED.call(kept), gain.times(0.1));
        whitenBlocks(widths.coarse(), gain);
        put("gain", gain);
        put("log_scale", LOG_SCALE.call(strongest.get(1)));

        // The DC of brightness starts as the mean of its four neighbours, once the model's gains are undone.
        int low = widths.groups().get(0);
        float[] lowMean = new float[low * low * 9];
        for (int tap = 1; tap < 9; tap += 2) {
            lowMean[tap] = (float) (0.25 / Math.sqrt(gain.toArray()[0]));
        }
        weights.put("low_mean.weight", StoredTensor.of(lowMean, low, low, 3, 3));
    }

    private void basis(String name, Tensor weight, Tensor gain) {
        put(name + ".gain", gain);
        put(name + ".weight", weight.dividedBy(gain));
    }

    /** Later blocks copy the first one's gain. */
    private void whitenBlocks(Widths.Stage stage, Tensor gain) {
        put("a_" + stage.name() + ".0.gain", gain);
        put("s_" + stage.name() + ".0.gain", gain);
    }

    private void put(String name, Tensor values) {
        weights.put(name, StoredTensor.of(values.toArray(), values.shape()));
    }

    private static Tensor select(Tensor x, int axis, Tensor indexes) {
        return SELECT.call(x, Tensor.scalar(axis), indexes);
    }

    private static Tensor unshuffle(Tensor x, int factor) {
        return UNSHUFFLE.call(x, Tensor.scalar(factor));
    }
}
