package io.github.jlic.models.latent;

import io.github.jlic.models.layers.Initialiser;
import io.github.jlic.models.layers.Parameters;
import io.github.jlic.models.tensor.Operation;
import io.github.jlic.models.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * A learned density for each channel (Ballé et al., 2018, appendix 6.1): the logit of its CDF is a small network that
 * can only rise.
 */
public final class Density {
    private static final int[] WIDTHS = {1, 3, 3, 3, 3, 1};
    private static final int LAYERS = WIDTHS.length - 1;

    /** An untrained density is about this wide. */
    private static final double FIRST_SPREAD = 10;

    /** No quantile is looked for further from zero. */
    private static final double REACH = 2048;

    private static final int BISECTIONS = 26;

    private final int channels;
    private final List<Tensor> matrices = new ArrayList<>();
    private final List<Tensor> biases = new ArrayList<>();
    private final List<Tensor> factors = new ArrayList<>();

    /** Uses the tensors {@code name.matrices.i}, {@code name.biases.i} and {@code name.factors.i}. */
    public Density(Parameters weights, String name, int channels) {
        this.channels = channels;
        double slope = StrictMath.pow(FIRST_SPREAD, -1.0 / LAYERS);
        for (int i = 0; i < LAYERS; i++) {
            int width = WIDTHS[i + 1];
            Initialiser matrix = Initialiser.constant(StrictMath.log(StrictMath.expm1(slope / width)));
            Initialiser bias = (index, random) -> random.nextDouble() - 0.5;
            matrices.add(weights.trainable(name + ".matrices." + i, matrix, channels, width, WIDTHS[i]));
            biases.add(weights.trainable(name + ".biases." + i, bias, channels, width, 1));
            if (i < LAYERS - 1) {
                factors.add(weights.trainable(name + ".factors." + i, Initialiser.ZERO, channels, width, 1));
            }
        }
    }

    /** The logits of the CDF at values of the shape [channels, 1, n]. */
    public Tensor logits(Tensor values) {
        Tensor x = values;
        for (int i = 0; i < LAYERS; i++) {
            x = Operation.SOFTPLUS.of(matrices.get(i)).matrixTimes(x).plus(biases.get(i));
            if (i < factors.size()) {
                x = x.plus(factors.get(i).tanh().times(x.tanh()));
            }
        }
        return x;
    }

    /** The same function for each channel, computed alike on every machine. */
    public List<DoubleUnaryOperator> exactLogits() {
        double[][] slopes = copy(matrices, x -> x > 30 ? x : StrictMath.log1p(StrictMath.exp(x)));
        double[][] offsets = copy(biases, x -> x);
        double[][] bends = copy(factors, StrictMath::tanh);
        return IntStream.range(0, channels)
                .<DoubleUnaryOperator>mapToObj(channel -> value -> {
                    double[] x = {value};
                    for (int i = 0; i < LAYERS; i++) {
                        double[] next = new double[WIDTHS[i + 1]];
                        for (int out = 0; out < next.length; out++) {
                            int row = channel * next.length + out;
                            double sum = offsets[i][row];
                            for (int in = 0; in < x.length; in++) {
                                sum += slopes[i][row * x.length + in] * x[in];
                            }
                            next[out] = i < bends.length ? sum + bends[i][row] * StrictMath.tanh(sum) : sum;
                        }
                        x = next;
                    }
                    return x[0];
                })
                .toList();
    }

    /** For each channel, the value below which lies the given share of the mass. The same on every machine. */
    public float[] quantiles(double share) {
        double target = StrictMath.log(share / (1 - share));
        List<DoubleUnaryOperator> logits = exactLogits();
        float[] quantiles = new float[channels];
        for (int channel = 0; channel < channels; channel++) {
            double value = 0;
            for (int i = 1; i <= BISECTIONS; i++) {
                value += Math.scalb(logits.get(channel).applyAsDouble(value) < target ? REACH : -REACH, -i);
            }
            quantiles[channel] = (float) value;
        }
        return quantiles;
    }

    private static double[][] copy(List<Tensor> tensors, DoubleUnaryOperator function) {
        return tensors.stream()
                .map(Tensor::toArray)
                .map(values -> IntStream.range(0, values.length)
                        .mapToDouble(i -> function.applyAsDouble(values[i]))
                        .toArray())
                .toArray(double[][]::new);
    }
}
