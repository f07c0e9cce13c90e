package io.github.jlic.models.tensor;

/** The running means of a gradient and of its square, which Adam steers by (Kingma and Ba, 2015). */
public record AdamMoments(Tensor mean, Tensor square) {
    private static final double MEAN_DECAY = 0.9;
    private static final double SQUARE_DECAY = 0.99;

    private static final Script STEP =
            new Script("gradient, mean, square, correction", """
            mean.lerp_(gradient, 1 - %s)
            square.mul_(%s).addcmul_(gradient, gradient, value=1 - %2$s)
            return torch.rsqrt_(square + 1e-24).mul_(mean).mul_(correction)
            """.formatted(MEAN_DECAY, SQUARE_DECAY));

    /** Takes in the gradient of a step counted from 1, in place. Returns what to subtract for a learning rate of 1. */
    public Tensor direction(Tensor gradient, int step) {
        double correction = Math.sqrt(1 - Math.pow(SQUARE_DECAY, step)) / (1 - Math.pow(MEAN_DECAY, step));
        return STEP.call(gradient, mean, square, Tensor.scalar(correction));
    }
}
