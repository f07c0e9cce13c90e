package io.github.jlic.models.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.jlic.torch.TorchBackend;
import org.junit.jupiter.api.Test;

class TensorTest {

    @Test
    void noTensorCanBeMadeOutsideAScope() {
        assertThatIllegalStateException().isThrownBy(() -> Tensor.scalar(1));
    }

    @Test
    void aScopeKeepsOnlyItsResult() {
        int before = TorchBackend.liveTensors();
        Scope.run(() -> {
            Tensor result = Scope.result(() -> Tensor.full(2, 3).plus(1).square());

            assertThat(TorchBackend.liveTensors()).isEqualTo(before + 1);
            assertThat(result.toArray()).containsExactly(9, 9, 9);
        });
        assertThat(TorchBackend.liveTensors()).isEqualTo(before);
    }

    @Test
    void spaceToDepthOrdersRowColumnChannel() {
        Scope.run(() -> {
            float[] values = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
            Tensor deep = Maps.spaceToDepth(Tensor.ofInterleaved(values, new Extent(1, 2, 2, 4)), 2);

            assertThat(deep.toInterleaved()).containsExactly(0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15);
            assertThat(Maps.depthToSpace(deep, 2).toInterleaved()).containsExactly(values);
        });
    }
}
