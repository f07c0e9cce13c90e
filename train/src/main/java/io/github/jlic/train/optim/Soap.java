package io.github.jlic.train.optim;

import io.github.jlic.models.tensor.Script;
import io.github.jlic.models.tensor.Tensor;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Adam in the eigenbases of the covariances of each weight matrix's gradient (Vyas et al., 2024). */
final class Soap implements Optimiser {
    /** A longer side would cost more time than its basis saves, and keeps the plain one. */
    private static final int MAX_SIDE = 800;

    private static final Set<Integer> EARLY_REFRESHES = Set.of(2, 10, 20, 40);
    private static final int REFRESH_PERIOD = 80;

    private static final Script IDENTITY = new Script("size", "return torch.eye(int(size), device=size.device)");
    private static final Script TRACK = new Script("covariance, product", "return covariance.lerp_(product, 0.04)");

    /** Finds the new basis, and carries Adam's moments over to it. Their first axis is the side in question. */
    private static final Script REFRESH = new Script("covariance, basis, inverse, mean, square", """
            scaled = covariance / (torch.trace(covariance) + 1e-30)
            scaled.diagonal().add_(1e-9)
            values, vectors = torch.linalg_eigh(scaled)
            change = torch.mm(torch.t(vectors), basis)
            mean.copy_(torch.mm(change, mean))
            square.copy_(torch.mm(change * change, square))
            inverse.copy_(torch.t(vectors))
            return basis.copy_(vectors)
            """);

    /** {@code a} times the transpose of {@code b}. For large ones a convolution is twice as fast on AMD processors. */
    private static final Script PRODUCT = new Script("a, b", """
            rows, inner = a.size(0), a.size(1)
            if rows * inner > 20480:
              maps = a.contiguous().reshape([1, 1, rows, inner]).permute([0, 3, 1, 2])
              weight = b.contiguous().reshape([-1, 1, 1, inner]).permute([0, 3, 1, 2])
              sums = torch.conv2d(maps, weight, None, [1, 1], [0, 0], [2, 2])
              product = sums.permute([0, 2, 3, 1]).reshape([rows, -1])
            else:
              product = torch.mm(a, torch.t(b))
            return product
            """);

    private final TensorStore state;
    private final Adam adam;

    /** The eigenvectors of one side of a matrix, as columns and as rows. */
    private record Basis(Tensor vectors, Tensor inverse) {}

    Soap(TensorStore state) {
        this.state = state;
        this.adam = new Adam(state);
    }

    @Override
    public Tensor direction(String weight, Tensor gradient, int step) {
        int[] shape = gradient.shape();
        if (shape.length != 4 || shape[0] == 1 || shape[1] == 1) {
            return adam.direction(weight, gradient, step);
        }
        Tensor matrix = gradient.reshape(shape[0], -1);
        List<Optional<Basis>> bases = List.of(basis(weight, matrix, 1, step), basis(weight, matrix, 0, step));
        Tensor direction = adam.direction(weight, rotate(matrix, bases, Basis::inverse), step);
        return rotate(direction, bases, Basis::vectors).reshape(shape);
    }

    /** Each product also transposes the matrix, which brings the other side into place without a copy. */
    private static Tensor rotate(Tensor matrix, List<Optional<Basis>> bases, Function<Basis, Tensor> rotation) {
        Tensor rotated = matrix;
        for (Optional<Basis> basis : bases) {
            rotated = basis.isPresent() ? PRODUCT.call(rotation.apply(basis.get()), rotated) : rotated.permute(1, 0);
        }
        return rotated;
    }

    private Optional<Basis> basis(String weight, Tensor gradient, int axis, int step) {
        int size = gradient.shape()[axis];
        if (size > MAX_SIDE) {
            return Optional.empty();
        }
        Supplier<Tensor> identity = () -> IDENTITY.call(Tensor.scalar(size));
        Basis basis = new Basis(
                state.get(weight + "/basis" + axis, identity), state.get(weight + "/inverse" + axis, identity));
        Tensor covariance = state.get(weight + "/covariance" + axis, () -> Tensor.full(0, size, size));
        if (step < 40 || step % 4 == 0) {
            Tensor lines = gradient.permute(axis, 1 - axis);
            TRACK.call(covariance, PRODUCT.call(lines, lines));
        }
        if (EARLY_REFRESHES.contains(step) || step % REFRESH_PERIOD == 0) {
            REFRESH.call(
                    covariance,
                    basis.vectors(),
                    basis.inverse(),
                    adam.moments(weight, gradient).mean().permute(axis, 1 - axis),
                    adam.moments(weight, gradient).square().permute(axis, 1 - axis));
        }
        return Optional.of(basis);
    }
}
