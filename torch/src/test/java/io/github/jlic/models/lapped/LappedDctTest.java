package io.github.jlic.models.lapped;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.jlic.models.tensor.Scope;
import org.junit.jupiter.api.Test;

class LappedDctTest {
    private static final int TAPS = 3 * 16 * 16;

    @Test
    void theBasesAreBiorthogonal() {
        Scope.run(() -> {
            LappedDct dct = LappedDct.create();
            float[] analysis = dct.analysis().toArray();
            float[] synthesis = dct.synthesis().toArray();
            for (int a = 0; a < 192; a += 5) {
                for (int s = 0; s < 192; s++) {
                    double product = 0;
                    for (int tap = 0; tap < TAPS; tap++) {
                        product += analysis[a * TAPS + tap] * synthesis[s * TAPS + tap];
                    }
                    assertThat(product).isCloseTo(a == s ? 1 : 0, within(1e-5));
                }
            }
        });
    }
}
