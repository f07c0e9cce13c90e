package io.github.jlic.train.optim;

import io.github.jlic.models.tensor.AdamMoments;
import io.github.jlic.models.tensor.Operation;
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
    private static final double COVARIANCE_UPDATE = 0.04;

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
            rotated = basis.isPresent()
                    ? Operation.PRODUCT_WITH_TRANSPOSE.of(rotation.apply(basis.get()), rotated)
                    : rotated.permute(1, 0);
        }
        return rotated;
    }

    private Optional<Basis> basis(String weight, Tensor gradient, int axis, int step) {
        int size = gradient.shape()[axis];
        if (size > MAX_SIDE) {
            return Optional.empty();
        }
        Supplier<Tensor> identity = () -> Tensor.identity(size);
        Basis basis = new Basis(
                state.get(weight + "/basis" + axis, identity), state.get(weight + "/inverse" + axis, identity));
        Tensor covariance = state.get(weight + "/covariance" + axis, () -> Tensor.full(0, size, size));
        if (step < 40 || step % 4 == 0) {
            Tensor lines = gradient.permute(axis, 1 - axis);
            Operation.BLEND_IN_PLACE.of(
                    covariance, Operation.PRODUCT_WITH_TRANSPOSE.of(lines, lines), Tensor.scalar(COVARIANCE_UPDATE));
        }
        if (EARLY_REFRESHES.contains(step) || step % REFRESH_PERIOD == 0) {
            refresh(covariance, basis, adam.moments(weight, gradient), axis);
        }
        return Optional.of(basis);
    }

    /** Finds the new basis of one side, and carries Adam's moments over to it. */
    private static void refresh(Tensor covariance, Basis basis, AdamMoments moments, int axis) {
        Tensor identity = Tensor.identity(covariance.shape()[0]);
        Tensor trace = covariance.times(identity).sum(0, 1).plus(1e-30);
        Tensor vectors = Operation.EIGENVECTORS.of(covariance.dividedBy(trace).plus(identity.times(1e-9)));
        Tensor change = vectors.permute(1, 0).matrixTimes(basis.vectors());
        Tensor mean = moments.mean().permute(axis, 1 - axis);
        Tensor square = moments.square().permute(axis, 1 - axis);
        overwrite(mean, change.matrixTimes(mean));
        overwrite(square, change.square().matrixTimes(square));
        overwrite(basis.inverse(), vectors.permute(1, 0));
        overwrite(basis.vectors(), vectors);
    }

    private static void overwrite(Tensor target, Tensor values) {
        Operation.BLEND_IN_PLACE.of(target, values, Tensor.scalar(1));
    }
}
