package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Filter;
import io.github.jlic.models.tensor.Scope;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.WeightsException;
import java.util.function.Supplier;

/**
 * A convolution in integers: {@code clamp((sum(weight * input) + bias) >> shift)}, with a shift per output channel.
 *
 * <p>It runs on the backend's float kernels, which are exact while every partial sum, in any order, fits the mantissa.
 * The largest input of each channel shows whether that holds in 32 bits. If not, it takes 64 bits, where it always
 * holds. Both give the same integers.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record IntegerKernel(Convolution convolution, int[] weights, int[] biases, int[] shifts) {
    /** A wide layer gets more than its budget, so that its weights do not round to nothing. */
    private static final int LEAST_MEAN_WEIGHT = 16;

    private static final long FLOAT_MANTISSA = 1L << 24;
    private static final long MAX_WEIGHT_SUM = 1L << 28;
    private static final int MAX_SHIFT = 24;

    /** Rounds the weights of each output to a total size of at most about {@code weightBudget}, alike everywhere. */
    static IntegerKernel quantise(Kernel kernel, float unit, int weightBudget) {
        Convolution convolution = kernel.convolution();
        float[] real = kernel.weight().toArray();
        float[] realBiases = kernel.bias().toArray();
        int fanIn = convolution.fanIn();
        double budget = Math.max(weightBudget, LEAST_MEAN_WEIGHT * fanIn);
        int[] weights = new int[real.length];
        int[] biases = new int[convolution.outputs()];
        int[] shifts = new int[biases.length];
        for (int output = 0; output < biases.length; output++) {
            double sum = 0;
            for (int i = output * fanIn; i < (output + 1) * fanIn; i++) {
                sum += Math.abs(real[i]);
            }
            // Half a unit makes the shift round to nearest.
            double bias = (double) realBiases[output] * unit + 0.5;
            if (!(sum < MAX_WEIGHT_SUM / 2.0 && Math.abs(bias) < FixedPoint.MAX_OUTPUT)) {
                throw new WeightsException("the weights of " + kernel.name() + " are too large or not numbers");
            }
            double room = Math.min(budget / sum, FLOAT_MANTISSA / 8.0 / Math.abs(bias));
            int shift = Math.clamp(Math.getExponent(room), 0, MAX_SHIFT);
            for (int i = output * fanIn; i < (output + 1) * fanIn; i++) {
                weights[i] = (int) Math.rint(Math.scalb((double) real[i], shift));
            }
            biases[output] = (int) Math.floor(Math.scalb(bias, shift));
            shifts[output] = shift;
        }
        return new IntegerKernel(convolution, weights, biases, shifts);
    }

    /**
     * The layer, which never uses 32-bit floats unless {@code singleIsExact}.
     *
     * @param source gives the kernel again on the few occasions that need it, so that the layer need not keep it
     */
    static Layer layer(Supplier<IntegerKernel> source, boolean singleIsExact) {
        IntegerKernel kernel = source.get();
        if (!singleIsExact) {
            return new Convolving(kernel.filter(Filter.Sums.FLOORED_DOUBLE), false);
        }
        Filter single = kernel.filter(Filter.Sums.FLOORED_SINGLE);
        Headroom headroom = new Headroom(() -> source.get().shares(), kernel.convolution.groups());
        return new Convolving(
                (x, rectify, addend) -> headroom.holds(x)
                        ? single.apply(x, rectify, addend)
                        : Scope.result(() ->
                                source.get().filter(Filter.Sums.FLOORED_DOUBLE).apply(x, rectify, addend)),
                false);
    }

    private Filter filter(Filter.Sums sums) {
        float[] scaled = new float[weights.length];
        float[] scaledBiases = new float[biases.length];
        for (int output = 0; output < biases.length; output++) {
            // A power of two changes no mantissa, so the shift can go into the weights.
            float scale = Math.scalb(1f, -shifts[output]);
            if (!scaleRow(output, scale, scaled)
                    || shifts[output] < 0
                    || shifts[output] > MAX_SHIFT
                    || room(output) <= 0) {
                throw new WeightsException("integer weights are out of range");
            }
            scaledBiases[output] = biases[output] * scale;
        }
        Filter.Weights values =
                convolution.with(Tensor.of(scaled, convolution.weightShape()), Tensor.of(scaledBiases, biases.length));
        return Scope.backend().filter(values, sums);
    }

    /** How large an output's sum of products may be in 32 bits. Within that, the clamp has nothing to do either. */
    private long room(int output) {
        return Math.min(FLOAT_MANTISSA, (long) FixedPoint.MAX_OUTPUT << shifts[output])
                - Math.abs((long) biases[output]);
    }

    private float[][] shares() {
        float[][] shares = new float[convolution.inputs() / convolution.groups()][biases.length];
        for (int output = 0; output < biases.length; output++) {
            addShares(output, 1f / room(output), shares);
        }
        return shares;
    }

    /** Scales the weights of an output, and tells whether they are in range. */
    private boolean scaleRow(int output, float scale, float[] scaled) {
        int fanIn = convolution.fanIn();
        long sum = 0;
        long bits = 0;
        for (int i = output * fanIn, end = i + fanIn; i < end; i++) {
            scaled[i] = weights[i] * scale;
            long size = Math.abs((long) weights[i]);
            sum += size;
            bits |= size;
        }
        return sum <= MAX_WEIGHT_SUM && bits < FLOAT_MANTISSA;
    }

    private void addShares(int output, float perUnit, float[][] shares) {
        int taps = convolution.size() * convolution.size();
        for (int tap = 0; tap < taps; tap++) {
            for (int input = 0; input < shares.length; input++) {
                shares[input][output] += Math.abs(weights[(output * shares.length + input) * taps + tap] * perUnit);
            }
        }
    }
}
