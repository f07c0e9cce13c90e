package io.github.jlic.train;

import io.github.jlic.codec.loss.Resampling;
import io.github.jlic.models.tensor.Tensor;
import java.util.stream.IntStream;

/** MS-SSIM as a loss. It agrees with the measure in jlic-evaluation, which has no gradient. */
final class MsSsim {
    private static final double[] EXPONENTS = {0.0448, 0.2856, 0.3001, 0.2363, 0.1333};
    private static final int TAPS = 11;
    private static final double WINDOW_SUM =
            IntStream.range(0, TAPS).mapToDouble(MsSsim::tap).sum();
    private static final double LUMINANCE_STABILISER = 6.5025;
    private static final double CONTRAST_STABILISER = 58.5225;

    private MsSsim() {}

    /** One value for each pair of RGB images, whose pixels run from 0 to 255. */
    static Tensor of(Tensor original, Tensor decoded) {
        Tensor a = original;
        Tensor b = decoded;
        Tensor logProduct = Tensor.scalar(0);
        for (int scale = 0; scale < EXPONENTS.length; scale++) {
            Resampling blur = Resampling.of(
                    a.extent(), length -> length - TAPS + 1, (output, input, _) -> tap(input - output) / WINDOW_SUM);
            Tensor meanA = blur.apply(a);
            Tensor meanB = blur.apply(b);
            Tensor cross = meanA.times(meanB);
            Tensor energy = meanA.square().plus(meanB.square());
            Tensor term = ratio(
                    blur.apply(a.times(b)).minus(cross),
                    blur.apply(a.square().plus(b.square())).minus(energy),
                    CONTRAST_STABILISER);
            if (scale == EXPONENTS.length - 1) {
                term = term.times(ratio(cross, energy, LUMINANCE_STABILISER));
            } else {
                // An odd side gets a zero in front.
                Resampling halve = Resampling.of(
                        a.extent(),
                        length -> Math.ceilDiv(length, 2),
                        (output, input, length) -> (input + length % 2) / 2 == output ? 0.5 : 0);
                a = halve.apply(a);
                b = halve.apply(b);
            }
            Tensor mean = term.sum(2, 3)
                    .times(1.0 / term.extent().height() / term.extent().width());
            logProduct = logProduct.plus(mean.atLeast(1e-6).log().times(EXPONENTS[scale]));
        }
        return logProduct.exp().sum(1).times(1.0 / 3);
    }

    private static Tensor ratio(Tensor cross, Tensor energy, double stabiliser) {
        return cross.times(2).plus(stabiliser).dividedBy(energy.plus(stabiliser));
    }

    /** A Gaussian of sigma 1.5. */
    private static double tap(int index) {
        return index < 0 || index >= TAPS ? 0 : Math.exp(-Math.pow(index - (TAPS - 1) / 2.0, 2) / 4.5);
    }
}
