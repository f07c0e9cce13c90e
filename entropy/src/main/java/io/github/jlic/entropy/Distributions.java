package io.github.jlic.entropy;

import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;

/** Tables for the distributions of learned codecs. They use {@link StrictMath}, so every machine gets the same. */
public final class Distributions {
    /** A rarer symbol is cheaper behind the escape than in a slot, which takes at least 2^-16 from the others. */
    private static final double RAREST_SLOT = 0.5 / CdfTable.TOTAL;

    private static final int MAX_REACH = 4096;

    private Distributions() {}

    /** The table of a Gaussian conditional: a zero-mean Gaussian rounded to integers. */
    public static CdfTable gaussian(double scale) {
        return gaussian(scale, 0);
    }

    /** A Gaussian with a heavy tail, which adds {@code tail / (1 + k^2)} to the probability of each k but 0. */
    public static CdfTable gaussian(double scale, double tail) {
        return mixture(scale, scale, 0, tail);
    }

    /** Two Gaussians, of which the wide one has the share {@code wideShare}, with the same kind of tail. */
    public static CdfTable mixture(double narrow, double wide, double wideShare, double tail) {
        return mixture(narrow, wide, wideShare, tail, k -> k + 0.5);
    }

    /** The same for cells of any width: {@code edge} gives the value at which a symbol from 0 up gives way to the next. */
    public static CdfTable mixture(
            double narrow, double wide, double wideShare, double tail, IntToDoubleFunction edge) {
        double tailMass = tail * (Math.PI / StrictMath.tanh(Math.PI) - 1);
        return around(0, symbol -> {
            int k = Math.abs(symbol);
            double to = edge.applyAsDouble(k);
            double from = k == 0 ? -to : edge.applyAsDouble(k - 1);
            double core = (1 - wideShare) * gaussianMass(from, to, narrow) + wideShare * gaussianMass(from, to, wide);
            return core * (1 - tailMass) + (k == 0 ? 0 : tail / (1 + k * k));
        });
    }

    private static double gaussianMass(double from, double to, double scale) {
        double perUnit = 1 / (scale * StrictMath.sqrt(2));
        return (erfc(from * perUnit) - erfc(to * perUnit)) / 2;
    }

    /** The table of one channel of a factorised prior: a single-peaked density, given by its CDF, rounded to integers. */
    public static CdfTable factorised(DoubleUnaryOperator cdf, int median) {
        return around(median, symbol -> cdf.applyAsDouble(symbol + 0.5) - cdf.applyAsDouble(symbol - 0.5));
    }

    private static CdfTable around(int centre, IntToDoubleFunction probability) {
        int first = centre - reach(centre, -1, probability);
        double[] weights = new double[centre + reach(centre, 1, probability) - first + 2];
        double rest = 1;
        for (int slot = 0; slot < weights.length - 1; slot++) {
            weights[slot] = Math.max(0, probability.applyAsDouble(first + slot));
            rest -= weights[slot];
        }
        weights[weights.length - 1] = Math.max(0, rest);
        return CdfTable.quantise(first, weights);
    }

    private static int reach(int centre, int direction, IntToDoubleFunction probability) {
        int reach = 0;
        while (reach < MAX_REACH && probability.applyAsDouble(centre + direction * (reach + 1)) >= RAREST_SLOT) {
            reach++;
        }
        return reach;
    }

    /** The complementary error function to about 1e-15 absolute, from the series of erf that has no cancellation. */
    static double erfc(double x) {
        if (Math.abs(x) > 6) {
            return x > 0 ? 0 : 2;
        }
        double sum = 0;
        double term = x;
        for (int n = 1; sum + term != sum; n++) {
            sum += term;
            term *= 2 * x * x / (2 * n + 1);
        }
        return 1 - 2 / StrictMath.sqrt(Math.PI) * StrictMath.exp(-x * x) * sum;
    }
}
