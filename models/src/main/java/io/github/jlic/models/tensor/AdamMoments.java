package io.github.jlic.models.tensor;

/** The running means of a gradient and of its square, which Adam steers by (Kingma and Ba, 2015). */
public record AdamMoments(Tensor mean, Tensor square) {
    private static final double MEAN_DECAY = 0.9;
    private static final double SQUARE_DECAY = 0.99;

    /** Takes in the gradient of a step counted from 1, in place. Returns what to subtract for a learning rate of 1. */
    public Tensor direction(Tensor gradient, int step) {
        double correction = Math.sqrt(1 - Math.pow(SQUARE_DECAY, step)) / (1 - Math.pow(MEAN_DECAY, step));
        Operation.BLEND_IN_PLACE.of(mean, gradient, Tensor.scalar(1 - MEAN_DECAY));
        return Scope.result(() -> {
            Operation.BLEND_IN_PLACE.of(square, gradient.square(), Tensor.scalar(1 - SQUARE_DECAY));
            return Operation.DIVIDE_BY_ROOT.of(mean.times(correction), square.plus(1e-24));
        });
    }
}
