package io.github.jlic.models.layers;

import io.github.jlic.models.tensor.Maps;
import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import io.github.jlic.models.weights.WeightsException;

/**
 * A convolution in integers: {@code clamp((sum(weight * input) + bias) >> shift)}, with a shift per output channel.
 *
 * <p>It runs on the engine's float kernels, which are exact while every partial sum, in any order, fits the mantissa.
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

    /** The largest share of its room that a sum can take. {@code shares} has the axes group, output, input. */
    private static final Script FULLNESS = new Script("x, shares", """
            rows = x.permute([0, 2, 3, 1]).reshape([-1, x.size(1)])
            return torch.max(torch.bmm(shares, torch.amax(torch.abs(rows), [0]).reshape([shares.size(0), -1, 1])))
            """);

    /** The fullness is itself rounded. */
    private static final float SAFE_FULLNESS = 0.99f;

    private static final Script FLOOR_IN_PLACE = new Script("x", "return torch.floor_(x)");
    private static final Script WIDEN = new Script("x", "return x.to(7)");
    private static final Script NARROW =
            new Script("x, most", "return torch.clamp_(torch.floor_(x), -float(most), float(most)).to(6)");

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
            int shift = Math.max(0, Math.min(Math.getExponent(room), MAX_SHIFT));
            for (int i = output * fanIn; i < (output + 1) * fanIn; i++) {
                weights[i] = (int) Math.rint(Math.scalb((double) real[i], shift));
            }
            biases[output] = (int) Math.floor(Math.scalb(bias, shift));
            shifts[output] = shift;
        }
        return new IntegerKernel(convolution, weights, biases, shifts);
    }

    /** The layer, which never uses 32-bit floats unless {@code singleIsExact}. */
    Layer layer(boolean singleIsExact) {
        int fanIn = convolution.fanIn();
        float[] scaled = new float[weights.length];
        float[] scaledBiases = new float[biases.length];
        int taps = convolution.size() * convolution.size();
        float[] shares = new float[weights.length / taps];
        for (int output = 0; output < biases.length; output++) {
            // A power of two changes no mantissa, so the shift can go into the weights.
            float scale = Math.scalb(1f, -shifts[output]);
            long bits = Math.abs((long) biases[output]);
            // Within this room the clamp has nothing to do either.
            long room = Math.min(FLOAT_MANTISSA, (long) FixedPoint.MAX_OUTPUT << shifts[output]) - bits;
            float perUnit = 1f / room;
            long sum = 0;
            for (int input = output * fanIn / taps; input < (output + 1) * fanIn / taps; input++) {
                long before = sum;
                for (int i = input * taps; i < (input + 1) * taps; i++) {
                    scaled[i] = weights[i] * scale;
                    sum += Math.abs((long) weights[i]);
                    bits |= Math.abs((long) weights[i]);
                }
                shares[input] = (sum - before) * perUnit;
            }
            boolean shiftFits = shifts[output] >= 0 && shifts[output] <= MAX_SHIFT;
            if (sum > MAX_WEIGHT_SUM || bits >= FLOAT_MANTISSA || !shiftFits || room <= 0) {
                throw new WeightsException("integer weights are out of range");
            }
            scaledBiases[output] = biases[output] * scale;
        }
        Tensor weight = Maps.interleave(Tensor.of(scaled, convolution.weightShape()));
        Tensor bias = Tensor.of(scaledBiases, biases.length);
        Tensor share = Tensor.of(shares, convolution.groups(), biases.length / convolution.groups(), fanIn / taps);
        return x -> singleIsExact && FULLNESS.call(x, share).item() <= SAFE_FULLNESS
                ? FLOOR_IN_PLACE.call(convolve(x, weight, bias))
                : NARROW.call(
                        convolve(WIDEN.call(x), WIDEN.call(weight), WIDEN.call(bias)),
                        Tensor.scalar(FixedPoint.MAX_OUTPUT));
    }

    private Tensor convolve(Tensor x, Tensor weight, Tensor bias) {
        return Maps.convolve(x, weight, bias, convolution.stride(), convolution.padding(), convolution.groups());
    }
}
