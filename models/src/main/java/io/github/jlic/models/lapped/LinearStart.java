package io.github.jlic.models.lapped;

import static io.github.jlic.models.lapped.Transforms.BLOCK;
import static io.github.jlic.models.lapped.Transforms.BLOCK_VALUES;
import static io.github.jlic.models.lapped.Transforms.OVERLAP;

import io.github.jlic.models.tensor.Extent;
import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.StoredTensor;
import io.github.jlic.models.weights.WeightsException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Weights that make an untrained model a working transform codec, with its channels sorted by energy in a sample. */
final class LinearStart {

    /** Some channels by falling energy, and the RMS of each as feature maps of one position. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Strongest(int[] channels, Tensor rms) {
        static Strongest of(Tensor maps, int count) {
            Extent extent = maps.extent();
            Tensor rms = maps.square()
                    .sum(0, 2, 3)
                    .times((double) extent.channels() / extent.count())
                    .sqrt();
            float[] sizes = rms.toArray();
            int[] channels = IntStream.range(0, sizes.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(channel -> -sizes[channel]))
                    .limit(count)
                    .mapToInt(Integer::intValue)
                    .toArray();
            return new Strongest(channels, rms.select(0, channels).reshape(1, -1, 1, 1));
        }

        Tensor whitening() {
            return Operation.RSQRT.of(rms.square().plus(0.1));
        }
    }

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
        Strongest strongest = Strongest.of(all, widths.fine().channels());
        int[] kept = strongest.channels();
        Tensor gain = strongest.whitening();
        basis("a_lapped", unshuffle(dct.analysis().select(0, kept), BLOCK), Tensor.full(0.006, 1, BLOCK_VALUES, 1, 1));
        basis("s_lapped", transposed(unshuffle(dct.synthesis().select(0, kept), BLOCK)), gain.times(0.02));
        whitenBlocks(widths.fine(), gain);
        startCoarse(unshuffle(all.select(1, kept), 2), merge(kept), gain);
    }

    private void startCoarse(Tensor fineMaps, Tensor merge, Tensor fineGain) {
        Tensor all = Maps.convolve(fineMaps, merge, null, 1, 0, 1);
        Strongest strongest = Strongest.of(all, widths.latent());
        Tensor kept = merge.select(0, strongest.channels());
        Tensor gain = strongest.whitening();
        basis("a_merge", kept, fineGain.times(Tensor.full(0.1, 4)).reshape(1, -1, 1, 1));
        basis("s_split", transposed(kept), gain.times(0.1));
        whitenBlocks(widths.coarse(), gain);
        put("gain", gain);
        put("log_scale", strongest.rms().atLeast(0.001).log().plus(-0.7));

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

    /** Merges 2x2 blocks: the DC of each colour through a further Haar step, the other channels as they are. */
    private static Tensor merge(int[] coefficients) {
        int side = 4 * coefficients.length;
        return Tensor.tabulate(
                i -> {
                    int row = i / side;
                    int column = i % side;
                    if (row / 4 == column / 4 && coefficients[row / 4] % (BLOCK * BLOCK) == 0) {
                        return Integer.bitCount(row & column & 3) % 2 == 0 ? 0.5 : -0.5;
                    }
                    return row == column ? 1 : 0;
                },
                side,
                side,
                1,
                1);
    }

    private static Tensor transposed(Tensor weight) {
        return weight.permute(1, 0, 2, 3).flip(2).flip(3);
    }

    /** PyTorch's pixel unshuffle, in whose order weights are stored. */
    private static Tensor unshuffle(Tensor x, int factor) {
        Extent in = x.extent();
        Extent out = in.reduced(factor);
        return x.reshape(in.batch(), in.channels(), out.height(), factor, out.width(), factor)
                .permute(0, 1, 3, 5, 2, 4)
                .reshape(in.batch(), -1, out.height(), out.width());
    }
}
