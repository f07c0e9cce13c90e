package io.github.jlic.entropy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablesTest {
    @ParameterizedTest
    @CsvSource({"0, 1", "0.5, 0.4795001221869535", "-1, 1.842700792949715", "3, 2.209049699858544e-5", "7, 0"})
    void erfcHasItsKnownValues(double x, double expected) {
        assertThat(Distributions.erfc(x)).isCloseTo(expected, within(1e-14));
    }

    @Test
    void aUnitGaussianHasItsKnownProbabilities() {
        CdfTable table = Distributions.gaussian(1);

        assertThat(Math.pow(2, -table.bits(0))).isCloseTo(0.382925, within(5e-5));
        assertThat(Math.pow(2, -table.bits(-2))).isCloseTo(0.060598, within(5e-5));
    }

    @Test
    void aMixtureWeighsItsGaussians() {
        assertThat(Math.pow(2, -Distributions.mixture(0.1, 1, 0.25, 0).bits(0)))
                .isCloseTo(0.75 + 0.25 * 0.382925, within(5e-5));
    }

    @Test
    void aCertainZeroCostsTheLeastThatSixteenBitsAllow() {
        assertThat(Distributions.gaussian(0.1).frequencies()).containsExactly(65535, 1);
    }

    @Test
    void aHeavyTailMakesOutliersCheaper() {
        assertThat(Distributions.gaussian(0.1, 2e-4).bits(1)).isCloseTo(13.3, within(0.2));
        assertThat(Distributions.gaussian(0.1).bits(1)).isGreaterThan(16);
    }

    @Test
    void aFactorisedTableFollowsItsCdf() {
        CdfTable logistic = Distributions.factorised(x -> 1 / (1 + Math.exp(7 - x)), 7);

        assertThat(Math.pow(2, -logistic.bits(7))).isCloseTo(0.244919, within(5e-5));
        assertThat(logistic.bits(4)).isCloseTo(logistic.bits(10), within(0.01));
    }

    @Test
    void quantisingKeepsEverySymbolCodable() {
        assertThat(CdfTable.quantise(0, new double[] {3, 0, 1, 0}).frequencies())
                .containsExactly(49150, 1, 16384, 1);
        double[] full = new double[CdfTable.TOTAL];
        full[5] = 1;
        assertThat(Arrays.stream(CdfTable.quantise(0, full).frequencies()).max())
                .hasValue(1);
    }

    @Test
    void impossibleTablesAreRefused() {
        for (double[] weights : new double[][] {{0, 0}, {2, -1}, {1, Double.NaN}, {1}, {}}) {
            assertThatIllegalArgumentException().isThrownBy(() -> CdfTable.quantise(0, weights));
        }
        for (int[] frequencies : new int[][] {{65536, 0}, {65536}, {1, 2}}) {
            assertThatIllegalArgumentException().isThrownBy(() -> new CdfTable(0, frequencies));
        }
    }
}
